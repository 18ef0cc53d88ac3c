#include "tools/eval/ranking.h"

void ranking_add(ranking *r, float score, bool is_true) {
    size_t count = r->curve.count;
    if (!count || score != r->scores.at[count - 1]) {
        akin_curve_point last = count ? r->curve.at[count - 1] : (akin_curve_point){0, 0};
        *list_push(&r->curve) = last;
        *list_push(&r->scores) = score;
    }
    akin_curve_point *point = &r->curve.at[r->curve.count - 1];
    point->hits += is_true;
    point->pairs++;
}

void ranking_finish(ranking *r, akin_evaluation *out) {
    akin_curve_point before = {0, 0},
                     all = r->curve.count ? r->curve.at[r->curve.count - 1] : before;
    out->pairs = all.pairs;
    out->true_pairs = all.hits;
    out->curve = r->curve.at;
    out->curve_count = r->curve.count;
    double positives = (double)all.hits, negatives = (double)(all.pairs - all.hits);
    for (size_t i = 0; positives && negatives && i < r->curve.count; before = r->curve.at[i++]) {
        double hits = (double)r->curve.at[i].hits, pairs = (double)r->curve.at[i].pairs;
        double new_hits = hits - before.hits, new_misses = pairs - before.pairs - new_hits;
        out->auc += new_misses / negatives * (hits - new_hits / 2) / positives;
        if (r->scores.at[i] == NOT_FOUND) continue;
        out->map += new_hits / positives * hits / pairs;
        double f1 = 2 * hits / (pairs + positives);
        if (f1 > out->best_f1) out->best_threshold = r->scores.at[i];
        out->best_f1 = MAX(out->best_f1, f1);
    }
    g_free(r->scores.at);
    *r = (ranking){0};
}
