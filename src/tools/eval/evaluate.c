/* Runs a check, and passes each judged pair with its truth to the measures. */
#include "base/error.h"
#include "input/labels.h"
#include "input/largest.h"
#include "tools/eval/queries.h"
#include "tools/eval/ranking.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const akin_submission *submissions;
    size_t count;
    const akin_labels *labels;
    bool across; /* Only pairs of two languages are judged, and each language is searched apart. */
    uint8_t *languages; /* Of each submission, numbered from 1; 0 if it has no file. */
    size_t language_count;
} judge;

static void number_languages(judge *j) {
    const akin_language *seen[UINT8_MAX + 1] = {NULL};
    for (size_t i = 0; i < j->count; i++) {
        const akin_language *language = main_language(&j->submissions[i]);
        size_t number = 0;
        while (number < j->language_count && seen[number] != language) number++;
        seen[number] = language;
        j->language_count = MAX(j->language_count, number + 1);
        j->languages[i] = (uint8_t)number;
    }
}

static bool is_judged(const judge *j, const akin_pair *pair) {
    uint8_t a = j->languages[pair->a], b = j->languages[pair->b];
    return !j->across || (a && b && a != b);
}

static bool is_true(const judge *j, const akin_pair *pair) {
    if (!j->labels)
        return strcmp(j->submissions[pair->a].problem, j->submissions[pair->b].problem) == 0;
    akin_labelled_pair key = {pair->a, pair->b, false};
    const akin_labelled_pair *found =
        bsearch(&key, j->labels->pairs, j->labels->count, sizeof key, labelled_pair_order);
    return found && found->label;
}

/* Each class is measured as if it were the one to find. Recall, weighted so, is the accuracy. */
static void weigh_classes(akin_evaluation *e) {
    uint64_t sizes[] = {e->pairs - e->true_pairs, e->true_pairs};
    uint64_t named[] = {e->pairs - e->flagged, e->flagged};
    uint64_t right[] = {sizes[0] - (e->flagged - e->true_flagged), e->true_flagged};
    for (int i = 0; i < 2; i++) {
        double weighted = (double)right[i] * (double)sizes[i] / (double)MAX(e->pairs, 1);
        e->weighted_precision += weighted / (double)MAX(named[i], 1);
        e->accuracy += weighted / (double)MAX(sizes[i], 1);
        e->weighted_f1 += 2 * weighted / (double)MAX(named[i] + sizes[i], 1);
    }
}

static void measure(akin_evaluation *e, const judge *j, const akin_result *result, size_t top) {
    ranking all = {0};
    g_autofree query *queries = g_new0(query, j->count * j->language_count);
    akin_pair pair;
    for (uint64_t cursor = 0, place = 0; akin_result_next(&pair, result, &cursor); place++) {
        if (!is_judged(j, &pair)) continue;
        /* As with --top, which prints only scored pairs. */
        bool found = !top || (place < top && pair.state < AKIN_PAIR_PRUNED),
             truth = is_true(j, &pair);
        float score = found ? pair.score : NOT_FOUND;
        e->flagged += found && pair.flagged;
        e->true_flagged += found && pair.flagged && truth;
        ranking_add(&all, score, truth);
        query_add(&queries[pair.a * j->language_count + j->languages[pair.b]], score, truth);
        query_add(&queries[pair.b * j->language_count + j->languages[pair.a]], score, truth);
    }
    ranking_finish(&all, e);
    queries_finish(queries, j->count * j->language_count, e);
    e->precision = (double)e->true_flagged / (double)MAX(e->flagged, 1);
    e->recall = (double)e->true_flagged / (double)MAX(e->true_pairs, 1);
    e->f1 = 2 * (double)e->true_flagged / (double)MAX(e->flagged + e->true_pairs, 1);
    weigh_classes(e);
}

static akin_status require_truth(const judge *j, bool listed, size_t top, akin_error *err) {
    if (listed && !j->labels) return fail(err, AKIN_EINVAL, "--listed needs --labels");
    if (listed && top) return fail(err, AKIN_EINVAL, "give --listed or --top, not both");
    for (size_t i = 0; !j->labels && i < j->count; i++)
        if (!j->submissions[i].problem)
            return fail(
                err, AKIN_EINVAL,
                "no truth for %s: give --labels, or JSON Lines in which each row has a \"problem\"",
                j->submissions[i].name);
    return AKIN_OK;
}

static akin_status require_both_classes(const akin_evaluation *e, bool across, akin_error *err) {
    if (!e->pairs)
        return fail(err, AKIN_EINVAL, "there is no pair%s to judge",
                    across ? " of two languages" : "");
    if (e->true_pairs && e->true_pairs < e->pairs) return AKIN_OK;
    return fail(err, AKIN_EINVAL,
                "the labels are of one class only: every judged pair is %s, and it takes both true "
                "and false ones",
                e->true_pairs ? "true" : "false");
}

akin_status akin_evaluate(akin_evaluation **out, const akin_collection *collection,
                          const akin_truth *truth, const akin_options *options, akin_error *err) {
    *out = NULL;
    akin_options chosen = options ? *options : (akin_options){0};
    size_t top = chosen.select == AKIN_SELECT_TOP ? chosen.top : 0;
    judge j = {.labels = truth->labels, .across = chosen.cross_language, .language_count = 1};
    j.submissions = akin_collection_submissions(collection, &j.count);
    akin_status status = require_truth(&j, truth->listed, top, err);
    if (status) return status;
    if (chosen.folds && !j.labels) return fail(err, AKIN_EINVAL, "--folds needs --labels");

    chosen.select = truth->listed ? AKIN_SELECT_PAIRS : AKIN_SELECT_ALL;
    chosen.pairs = j.labels ? j.labels->pairs : NULL;
    chosen.pair_count = j.labels ? j.labels->count : 0;
    akin_result *result;
    status = akin_check(&result, collection, &chosen, err);
    if (status) return status;

    const akin_summary *summary = akin_result_summary(result);
    akin_evaluation *e = g_new(akin_evaluation, 1);
    *e = (akin_evaluation){
        .question = summary->question, .method = summary->method, .threshold = summary->threshold};
    j.languages = g_new0(uint8_t, j.count);
    if (j.across) number_languages(&j);
    measure(e, &j, result, top);
    g_free(j.languages);
    akin_result_free(result);
    status = require_both_classes(e, j.across, err);
    if (status) g_clear_pointer(&e, akin_evaluation_free);
    *out = e;
    return status;
}

void akin_evaluation_free(akin_evaluation *evaluation) {
    if (evaluation) g_free((void *)evaluation->curve);
    g_free(evaluation);
}
