#include "compare/copied/parties.h"

#include "base/order.h"

static int by_parties_then_score(const void *a, const void *b) {
    float x = ((const set_pair *)a)->score, y = ((const set_pair *)b)->score;
    return set_pair_order(a, b) ?: ORDER(y, x);
}

void merge_attempts(set_pair_list *pairs, const cohort *c) {
    if (!c->has_exempt || !pairs->count) return;
    for (set_pair *p = pairs->at; p < pairs->at + pairs->count; p++)
        *p = (set_pair){c->sets[p->a].party, c->sets[p->b].party, p->score};
    list_sort(pairs, by_parties_then_score);
    size_t kept = 1;
    for (const set_pair *p = pairs->at + 1; p < pairs->at + pairs->count; p++)
        if (set_pair_order(p, &pairs->at[kept - 1])) pairs->at[kept++] = *p;
    pairs->count = kept;
}
