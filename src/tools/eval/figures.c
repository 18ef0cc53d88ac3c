/* An evaluation as a table or as JSON. */
#include "base/error.h"
#include "base/stream.h"
#include "report/words.h"
#include "tools/eval/text.h"

#include <inttypes.h>

static void append_heading(GString *out, const akin_evaluation *e) {
    g_string_append_printf(
        out, "%s Method: %s.\n",
        e->question == AKIN_WAS_IT_COPIED ? "Was it copied?" : "Does it do the same?", e->method);
    g_string_append_printf(out,
                           "%" PRIu64 " pairs judged: %" PRIu64 " true, %" PRIu64
                           " flagged, %" PRIu64 " both. %" PRIu64 " queries.\n\n",
                           e->pairs, e->true_pairs, e->flagged, e->true_flagged, e->queries);
}

static void append_counts(GString *out, const akin_evaluation *e) {
    g_string_append_printf(
        out, "{\n  \"version\": \"%s\",\n  \"question\": \"%s\",\n  \"method\": \"%s\"",
        akin_version(), question_key(e->question), e->method);
    const struct {
        const char *key;
        uint64_t value;
    } counts[] = {
        {"pairs", e->pairs},     {"true_pairs", e->true_pairs},
        {"flagged", e->flagged}, {"true_flagged", e->true_flagged},
        {"queries", e->queries},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        g_string_append_printf(out, ",\n  \"%s\": %" PRIu64, counts[i].key, counts[i].value);
}

akin_status akin_evaluation_write(const akin_evaluation *e, FILE *stream, akin_format format,
                                  akin_error *err) {
    bool json = format == AKIN_FORMAT_JSON;
    if (!json && format != AKIN_FORMAT_TABLE)
        return fail(err, AKIN_EINVAL, "an evaluation is written as a table or as JSON");
    const struct {
        const char *key, *title;
        double value;
        int decimals; /* In the table. */
    } figures[] = {
        {"threshold", "Threshold", e->threshold, 6},
        {"precision", "Precision", e->precision, 3},
        {"recall", "Recall", e->recall, 3},
        {"f1", "F1", e->f1, 3},
        {"accuracy", "Accuracy", e->accuracy, 3},
        {"weighted_precision", "Weighted prec.", e->weighted_precision, 3},
        {"weighted_f1", "Weighted F1", e->weighted_f1, 3},
        {"best_threshold", "Best threshold", e->best_threshold, 6},
        {"best_f1", "Best F1", e->best_f1, 3},
        {"auc", "AUC", e->auc, 3},
        {"map", "MAP", e->map, 3},
        {"mrr", "MRR", e->mrr, 3},
        {"top1", "Top-1", e->top1, 3},
        {"ndcg10", "NDCG@10", e->ndcg10, 3},
    };
    g_autoptr(GString) out = g_string_new(NULL);
    (json ? append_counts : append_heading)(out, e);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        decimal value = with_decimals(figures[i].value, json ? 6 : figures[i].decimals);
        if (json)
            g_string_append_printf(out, ",\n  \"%s\": %s", figures[i].key, value.text);
        else
            g_string_append_printf(out, "%-15s %s\n", figures[i].title, value.text);
    }
    if (json) g_string_append(out, "\n}\n");
    return write_string(out, stream, "report", err);
}
