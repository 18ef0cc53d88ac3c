/* Evaluation. docs/research.md defines the figures, and akin.h has the conventions. */
#ifndef AKIN_EVAL_H
#define AKIN_EVAL_H

#include <akin/labels.h>
#include <akin/report.h>

#ifdef __cplusplus
extern "C" {
#endif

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
    double accuracy;
    double weighted_precision, weighted_f1; /* Over both classes, by their sizes. */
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
