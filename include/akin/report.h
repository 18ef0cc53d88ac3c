/* Results as text and data. akin.h has the conventions. */
#ifndef AKIN_REPORT_H
#define AKIN_REPORT_H

#include <akin/check.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    AKIN_FORMAT_TABLE = 0,
    AKIN_FORMAT_TSV,
    AKIN_FORMAT_CSV,
    AKIN_FORMAT_JSON,
    AKIN_FORMAT_SIDE_BY_SIDE, /* Each pair's verdict, then its matches in two columns. */
    AKIN_FORMAT_GROUPS,       /* Each submission to keep, and those to drop in its favour. */
    AKIN_FORMAT_JPLAG,        /* The columns of JPlag's results.csv. */
    AKIN_FORMAT_DOLOS_PAIRS,  /* Those of Dolos's pairs.csv and files.csv. */
    AKIN_FORMAT_DOLOS_FILES,
} akin_format;

typedef struct {
    akin_format format;
    unsigned width; /* Columns for the side-by-side view; 0 for 160. */
    bool colour;    /* Use terminal colours in the table and the side-by-side view. */
    unsigned jobs;  /* As in akin_options. */
} akin_report_options;

/* Writes the selected pairs and flushes `stream`. */
akin_status akin_result_write(const akin_result *result, FILE *stream,
                              const akin_report_options *options, akin_error *err);

/* Writes the answers to both questions, as `akin compare` does. The two results are of one
 * collection, and select the same single pair. */
akin_status akin_answers_write(const akin_result *copied, const akin_result *same, FILE *stream,
                               const akin_report_options *options, akin_error *err);

/* Writes a line for each file and submission that was skipped or not judged, with the reason.
 * `result` may be NULL, as after a check that failed. */
void akin_notices_write(const akin_collection *collection, const akin_result *result, FILE *stream);
/* The same for the notices of another kind of result. */
void akin_notice_list_write(const akin_notice *notices, size_t count, FILE *stream);

#ifdef __cplusplus
}
#endif

#endif
