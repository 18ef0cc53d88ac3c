/* What the formats share: the pairs to write, their evidence, and buffered output. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

typedef struct {
    const akin_result *result;
    const akin_pair *only; /* The one pair to write, or NULL for all that are selected. */
    akin_report_options options;
    const akin_submission *submissions;
    size_t submission_count;
    const akin_group *groups;
    size_t group_count;
    uint32_t *group_numbers; /* Of each submission, from 1; 0 for none. */
    size_t name_columns;     /* The table's width for a name. */
    FILE *stream;
    GString *out;     /* Formats append here, and call report_drain now and then. */
    int error_number; /* Of the first write that failed. */
} report;

/* `only` and `options` may be NULL. */
void report_begin(report *r, const akin_result *result, const akin_pair *only, FILE *stream,
                  const akin_report_options *options);
/* Flushes the stream and frees the report. Returns 0, or the error number of a failed write. */
int report_end(report *r);

/* Passes the output on once there is enough of it. */
void report_drain(report *r);

/* As akin_result_next, but also false once a write has failed. */
bool report_next(akin_pair *out, const report *r, uint64_t *cursor);

/* `index` counts the pairs from 0. `evidence` is NULL for a pair that has no score. */
typedef void pair_writer(report *r, const akin_pair *pair, const akin_evidence *evidence,
                         size_t index);
/* Calls `write` for each pair in order, and returns how many there were. */
size_t report_explain_each(report *r, pair_writer *write);

/* The number of the group that holds both sides, or 0. */
uint32_t report_group_of(const report *r, const akin_pair *pair);

#define STYLE_BOLD "\033[1m"
#define STYLE_DIM "\033[2m"
#define STYLE_ALERT "\033[1;31m"
#define STYLE_PLAIN "\033[0m"
/* `style`, or nothing where colour is off. */
const char *report_style(const report *r, const char *style);
/* Appends formatted text in a style. */
void report_styled(report *r, const char *style, const char *format, ...) G_GNUC_PRINTF(3, 4);
