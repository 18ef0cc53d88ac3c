/* akin finds source code that is alike.
 *
 * Read a collection, check it, then walk the result or write it as a report:
 *
 *     akin_collection_read -> akin_check -> akin_result_next, akin_result_write
 *
 * A call that can fail returns a status and takes its output first. On failure the output is NULL
 * and `err`, unless NULL, names the cause. Outputs are the caller's, each with one free function
 * that accepts NULL; getters only lend. Collections and results are immutable, so threads may
 * share them. `options` may be NULL for the defaults. The library ends the process only when
 * memory runs out. */
#ifndef AKIN_AKIN_H
#define AKIN_AKIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

const char *akin_version(void);

/* Errors */

typedef enum {
    AKIN_OK = 0,
    AKIN_EINVAL, /* An argument makes no sense, such as an unknown language. */
    AKIN_EIO,    /* A named path cannot be read, or output cannot be written. */
    AKIN_EEMPTY, /* There is nothing to compare. */
} akin_status;

typedef struct {
    char message[512];
} akin_error;

/* Options. All zeros are the defaults. */

/* Called from any thread, one call at a time. `stage` is a word such as "parsing". */
typedef void akin_progress(const char *stage, size_t done, size_t total, void *context);

typedef enum {
    AKIN_SELECT_FLAGGED = 0,
    AKIN_SELECT_TOP,   /* The `top` best pairs, flagged or not. */
    AKIN_SELECT_ALL,   /* Every pair. */
    AKIN_SELECT_PAIRS, /* Exactly `pairs`, each once. None of them is pruned. */
} akin_selection;

typedef struct {
    uint32_t a, b; /* Two different submissions. */
    bool label;    /* Whether they are a true pair. A check ignores it. */
} akin_labelled_pair;

typedef struct akin_pair_file akin_pair_file;

typedef enum {
    AKIN_WAS_IT_COPIED = 0,
    AKIN_DOES_IT_DO_THE_SAME,
} akin_question;

typedef struct {
    akin_question question;
    bool cross_language; /* Was it copied, perhaps by translating it into another language? */
    const char *model;   /* A model's file; NULL for the one that akin ships. */
    unsigned jobs;       /* Threads; 0 for one a core. Never changes a result. */
    const char *method;  /* A name from akin_method_at; NULL for the default. */
    akin_selection select;
    size_t top;
    const akin_labelled_pair *pairs;
    size_t pair_count;
    /* For reading a collection: a file or row named here whose language is unknown is read as plain
     * text. */
    const akin_pair_file *named;
    bool has_threshold; /* Flag scores of at least `threshold`, in place of the verdict. */
    double threshold;
    akin_progress *progress;
    void *progress_context;
} akin_options;

/* Languages and methods. Each getter returns NULL past the last entry. */

typedef struct {
    const char *name;              /* As JSON Lines and --lang spell it: "cpp". */
    const char *title;             /* "C++". */
    const char *family;            /* Languages of one family are compared with each other. */
    const char *const *extensions; /* Lower case, without the dot; ends with NULL. */
    bool parsed;                   /* It has a grammar; the others are only split into tokens. */
} akin_language;

typedef struct {
    const char *name;
    const char *summary;
    akin_question question;
} akin_method;

const akin_language *akin_language_at(size_t index);
const akin_method *akin_method_at(size_t index);

/* Collections */

typedef enum {
    AKIN_INPUT_SUBMISSIONS = 0, /* A folder's entries, a JSON Lines file's rows, or one file. */
    AKIN_INPUT_SUBMISSION,      /* One submission, whatever it holds. */
    AKIN_INPUT_BASE,            /* Starter code. */
    AKIN_INPUT_FILES,           /* Each source file at any depth, or each row, is a submission. */
} akin_input_role;

typedef struct {
    akin_input_role role;
    const char *path;
    const char *language; /* Read its files as this language; NULL to go by their extensions. */
    const char *text;     /* If not NULL, the bytes of a file called `path`; they are copied. */
    size_t length;
} akin_input;

typedef struct {
    const char *path;
    const akin_language *language;
    const char *text; /* Valid UTF-8 with LF line ends; ends with its only NUL. */
    size_t length;
} akin_file;

typedef struct {
    const char *name;       /* Unique in its collection. */
    const akin_file *files; /* Sorted by path. None if nothing in it could be read. */
    size_t file_count;
    const char *description; /* A row's title and text, or NULL. */
    const char *problem;     /* A row's: those with equal ones do the same thing. May be NULL. */
} akin_submission;

/* A file or row that was left out, or read in a lesser way, and why. */
typedef struct {
    const char *path;
    const char *reason;
} akin_notice;

typedef struct akin_collection akin_collection;

/* A file that cannot be used becomes a notice. An input whose path does not exist is an error. */
akin_status akin_collection_read(akin_collection **out, const akin_input *inputs, size_t count,
                                 const akin_options *options, akin_error *err);
void akin_collection_free(akin_collection *collection);

/* Sorted by name. Everything else refers to a submission by its place here. */
const akin_submission *akin_collection_submissions(const akin_collection *collection,
                                                   size_t *count);
/* The starter code, sorted by path. */
const akin_file *akin_collection_base(const akin_collection *collection, size_t *count);
/* What was left out, sorted by path. */
const akin_notice *akin_collection_skipped(const akin_collection *collection, size_t *count);

/* Whether the two have files in one family of languages. */
bool akin_share_a_family(const akin_submission *a, const akin_submission *b);

/* Files of pairs: on each line two names and perhaps a label, 1 or 0, parted by tabs, commas or
 * semicolons. A name is relative to an input's folder, or is a submission's whole name. */

typedef struct {
    const akin_labelled_pair *pairs; /* Each once, with a < b; ordered by a, then b. */
    size_t count;
} akin_labels;

akin_status akin_pair_file_read(akin_pair_file **out, const char *path, akin_error *err);
void akin_pair_file_free(akin_pair_file *file);

/* Finds the file's pairs in a collection. An unknown name is an error that names its line. So is a
 * missing label if `labelled`; if not, every label is false. */
akin_status akin_labels_find(akin_labels **out, const akin_pair_file *file,
                             const akin_collection *collection, bool labelled, akin_error *err);
void akin_labels_free(akin_labels *labels);

/* Checks: was it copied, or does it do the same? */

typedef enum {
    AKIN_JUDGED = 0,
    AKIN_TOO_SHORT, /* Scored but never flagged: honest programs this small coincide. */
    AKIN_ONLY_BASE, /* Not compared: it adds nothing to the starter code. */
    AKIN_NO_PEER,   /* Not compared: no other submission is in its language. */
    AKIN_NO_CODE,   /* Not compared: it holds no code that could be read. */
} akin_standing;

typedef enum {
    AKIN_PAIR_SCORED = 0,
    AKIN_PAIR_TOO_SHORT,    /* Scored, but one side is too short to judge. */
    AKIN_PAIR_PRUNED,       /* Not among either side's closest candidates. The score is 0. */
    AKIN_PAIR_NOT_COMPARED, /* No language in common, or a side not compared. The score is 0. */
} akin_pair_state;

typedef struct {
    uint32_t a, b; /* a < b. */
    float score;   /* From 0 to 1. It is 1 only for equals: see akin_result_equals. */
    uint8_t state; /* An akin_pair_state. */
    bool flagged;
} akin_pair;

/* Submissions that flagged pairs connect. */
typedef struct {
    const uint32_t *members; /* Ascending. */
    size_t member_count;
    float score; /* Of its best pair. */
} akin_group;

typedef struct {
    akin_question question;
    const char *method;
    akin_selection select;
    double threshold;      /* The least score that is flagged. */
    size_t compared;       /* Submissions that are judged or too short. */
    size_t distinct;       /* The same, counting once those that score 1 with each other. */
    size_t mostly_common;  /* Submissions that are nearly all code which most others have too. */
    size_t flagged_pairs;  /* Whatever the selection. */
    size_t unlisted_pairs; /* Flagged, but not listed: a huge set of equals lists only a few. */
} akin_summary;

typedef struct akin_result akin_result;

/* The result borrows `collection`, which must outlive it. AKIN_EEMPTY if no two submissions can be
 * compared. */
akin_status akin_check(akin_result **out, const akin_collection *collection,
                       const akin_options *options, akin_error *err);
void akin_result_free(akin_result *result);

const akin_collection *akin_result_collection(const akin_result *result);
const akin_summary *akin_result_summary(const akin_result *result);
akin_standing akin_result_standing(const akin_result *result, uint32_t submission);
/* The submissions that count as one with this one, itself included; ascending. None if it is not
 * compared. */
const uint32_t *akin_result_equals(const akin_result *result, uint32_t submission, size_t *count);
/* Best first. */
const akin_group *akin_result_groups(const akin_result *result, size_t *count);
/* Files that were compared by their tokens alone though their language has a grammar, and starter
 * code in a language that no submission uses. */
const akin_notice *akin_result_notices(const akin_result *result, size_t *count);

/* Steps through the selected pairs, best first. Start with `*cursor` at 0; false at the end. */
bool akin_result_next(akin_pair *out, const akin_result *result, uint64_t *cursor);

/* Evidence */

typedef struct {
    const akin_file *file;
    uint32_t start, end;               /* Bytes of file->text; `end` is one past the last. */
    uint32_t first_line, first_column; /* From 1; columns count characters. */
    uint32_t last_line, last_column;   /* Of the last character. */
} akin_region;

typedef struct {
    akin_region a, b;
    uint32_t a_tokens, b_tokens; /* Tokens in each region, less starter code. */
    /* NULL for a passage. Else "constant", "text", "operation", "call" or "loop": the two regions
     * are lines that hold the same one. Such matches come most telling first, and may share a line.
     */
    const char *kind;
} akin_match;

typedef struct {
    const akin_match *matches; /* In the order of side a. Regions of one side never overlap. */
    size_t match_count;
    uint32_t a_matched, b_matched; /* Sums over the matches. */
    uint32_t a_tokens, b_tokens;   /* Each side's size, less starter code. */
} akin_evidence;

/* Finds what two different submissions share, leaving out what most of the collection has. */
akin_evidence *akin_result_explain(const akin_result *result, uint32_t a, uint32_t b);
void akin_evidence_free(akin_evidence *evidence);

/* Reports */

typedef enum {
    AKIN_FORMAT_TABLE = 0,
    AKIN_FORMAT_TSV,
    AKIN_FORMAT_CSV,
    AKIN_FORMAT_JSON,
    AKIN_FORMAT_SIDE_BY_SIDE, /* Each pair's verdict, then its matches in two columns. */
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

/* Evaluation. docs/eval.md defines the figures. */

/* With `options->cross_language`, only pairs of two languages are judged. */
typedef struct {
    const akin_labels *labels; /* NULL: a pair is true if its sides have the same `problem`. */
    bool listed;               /* Judge only the labelled pairs. Otherwise the rest are false. */
} akin_truth;

typedef struct {
    uint64_t hits, pairs; /* The true pairs, and all pairs, that reach some score. */
} akin_curve_point;

typedef struct {
    akin_question question;
    const char *method;
    double threshold;
    uint64_t pairs, true_pairs, flagged, true_flagged, queries;
    double precision, recall, f1; /* Of the verdict. */
    double best_f1, best_threshold, auc, map;
    double mrr, top1, ndcg10;
    const akin_curve_point *curve; /* One for each score, best first. */
    size_t curve_count;
} akin_evaluation;

/* Checks the collection and measures the result. With AKIN_SELECT_TOP the pairs past `top` count as
 * not found; any other selection is ignored. AKIN_EINVAL unless some pairs are true and some false.
 */
akin_status akin_evaluate(akin_evaluation **out, const akin_collection *collection,
                          const akin_truth *truth, const akin_options *options, akin_error *err);
void akin_evaluation_free(akin_evaluation *evaluation);

/* `format` is AKIN_FORMAT_TABLE or AKIN_FORMAT_JSON. */
akin_status akin_evaluation_write(const akin_evaluation *evaluation, FILE *stream,
                                  akin_format format, akin_error *err);
/* Draws the precision-recall and ROC curves as one SVG image. */
akin_status akin_evaluation_plot(const akin_evaluation *evaluation, FILE *stream, akin_error *err);

#ifdef __cplusplus
}
#endif

#endif
