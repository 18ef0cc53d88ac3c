/* What the formats share: the pairs to write, their evidence, and buffered output. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

typedef struct {
    const akin_result *result;
    const akin_summary *summary;
    const akin_result *second; /* The other answer of `akin compare`, or NULL. */
    akin_report_options options;
    const akin_submission *submissions;
    size_t submission_count;
    const akin_group *groups;
    size_t group_count;
    uint32_t *group_numbers; /* Of each submission, from 1; 0 for none. */
    bool brief;              /* The pairs of many equals are left out; one stands for all. */
    bool is_cut;             /* It is brief, and has more pairs than anyone reads. */
    bool mostly_matched;     /* A pair that was written is mostly matched, yet not flagged. */
    size_t name_columns;     /* The table's width for a name. */
    FILE *stream;
    GString *out;     /* Formats append here, and call report_drain now and then. */
    int error_number; /* Of the first write that failed. */
} report;

/* For a report of something other than an akin_result. `options` may be NULL. */
void report_open(report *r, FILE *stream, const akin_report_options *options);
void report_begin(report *r, const akin_result *result, FILE *stream,
                  const akin_report_options *options);
/* Flushes the stream and frees the report. AKIN_EIO if any write failed. */
akin_status report_end(report *r, akin_error *err);

/* Goes on with another result of the same collection. */
void report_turn_to(report *r, const akin_result *result);

/* Passes the output on once there is enough of it. */
void report_drain(report *r);

/* Whether another pair may follow so many. If not, the report is cut. */
bool report_has_room(report *r, size_t written);

/* As akin_result_next, but also false once a write has failed. */
bool report_next(akin_pair *out, const report *r, uint64_t *cursor);

typedef enum {
    EXPLAIN_MATCHES, /* Of the pairs that have a score. */
    EXPLAIN_PRUNED_TOO,
    EXPLAIN_REASONS, /* Matches, and reasons for flagged pairs and those asked for by name. */
} explanation;

/* `index` counts the pairs from 0. What was not explained is NULL in `c`. */
typedef void pair_writer(report *r, const akin_pair *pair, const akin_case *c, size_t index);
/* Calls `write` for each pair in order, and returns how many there were. */
size_t report_explain_each(report *r, explanation depth, pair_writer *write);

/* Whether the evidence is made of passages, so that a share of each side is matched. */
bool report_has_passages(const report *r, const akin_pair *pair, const akin_evidence *evidence);
/* Whether a reader may wonder why the pair is not flagged. */
bool report_is_mostly_matched(const report *r, const akin_pair *pair,
                              const akin_evidence *evidence);

/* How many equals a submission stands for in a brief report; 0 unless it is the first of many. */
size_t report_stands_for(const report *r, uint32_t submission);

static inline bool asks_if_copied(const report *r) {
    return r->summary->question == AKIN_WAS_IT_COPIED;
}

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
