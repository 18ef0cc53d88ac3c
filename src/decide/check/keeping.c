/* Reference work is kept. Then each submission, the longest first, is kept unless it is flagged
 * with one that is kept already. The work is done on sets, so equals cost no more than their
 * number. */
#include "decide/check/keeping.h"

#include "base/order.h"
#include "decide/check/result.h"

#define NOBODY UINT32_MAX

typedef struct {
    const akin_result *result;
    set_pair_list links;   /* Flagged pairs of sets, each way round. By `a`, and then best first. */
    uint32_t *last_kept;   /* By set. */
    uint32_t *kept_before; /* By submission: the one that was kept before it in its set. */
    dropping_list droppings;
} keeper;

static int by_set_and_score(const void *left, const void *right) {
    const set_pair *x = left, *y = right;
    return ORDER(x->a, y->a) ?: ORDER(y->score, x->score) ?: ORDER(x->b, y->b);
}

static void link_sets(keeper *k) {
    const akin_result *r = k->result;
    for (uint32_t s = 0; s < r->cohort.set_count; s++)
        if (r->cohort.sets[s].member_count > 1 && is_flagged(r, s, s, 1))
            *list_push(&k->links) = (set_pair){s, s, 1};
    for (size_t i = 0; i < r->scored.count; i++) {
        set_pair pair = r->scored.at[i];
        if (!is_flagged(r, pair.a, pair.b, pair.score)) continue;
        *list_push(&k->links) = pair;
        *list_push(&k->links) = (set_pair){pair.b, pair.a, pair.score};
    }
    list_sort(&k->links, by_set_and_score);
}

static void keep(keeper *k, uint32_t submission) {
    uint32_t *last = &k->last_kept[k->result->cohort.set_of[submission]];
    k->kept_before[submission] = *last;
    *last = submission;
}

static void keep_or_drop(keeper *k, uint32_t submission, const set_pair_list *links) {
    for (size_t i = 0; i < links->count; i++) {
        for (uint32_t kept = k->last_kept[links->at[i].b]; kept != NOBODY;
             kept = k->kept_before[kept]) {
            if (!cohort_may_pair(&k->result->cohort, kept, submission)) continue;
            *list_push(&k->droppings) = (dropping){kept, submission, links->at[i].score};
            return;
        }
    }
    keep(k, submission);
}

static bool is_reference(const cohort *c, uint32_t submission) {
    return c->programs[submission].submission->is_reference;
}

static void settle_set(keeper *k, uint32_t set, set_pair_list *useful) {
    const cohort *c = &k->result->cohort;
    useful->count = 0;
    for (size_t i = FIRST_WHERE(n, 0, k->links.count, k->links.at[n].a >= set);
         i < k->links.count && k->links.at[i].a == set; i++)
        if (k->links.at[i].b == set || k->last_kept[k->links.at[i].b] != NOBODY)
            *list_push(useful) = k->links.at[i];
    for (uint32_t i = 0; i < c->sets[set].member_count; i++)
        if (!is_reference(c, c->sets[set].members[i]))
            keep_or_drop(k, c->sets[set].members[i], useful);
}

/* The first submission of each set that has a link, under its place in the order of keeping. */
static uint64_t *order_sets(const keeper *k, size_t *count) {
    LIST(uint64_t) order = {0};
    for (size_t i = 0; i < k->links.count; i++) {
        if (i && k->links.at[i].a == k->links.at[i - 1].a) continue;
        uint32_t first = k->result->cohort.sets[k->links.at[i].a].members[0];
        *list_push(&order) = (uint64_t)~akin_result_tokens(k->result, first) << 32 | first;
    }
    list_sort(&order, by_value64);
    *count = order.count;
    return order.at;
}

static int by_kept(const void *left, const void *right) {
    const dropping *x = left, *y = right;
    return ORDER(x->kept, y->kept) ?: ORDER(x->dropped, y->dropped);
}

dropping_list find_droppings(const akin_result *r) {
    const cohort *c = &r->cohort;
    g_autofree uint32_t *last_kept = g_new(uint32_t, c->set_count);
    g_autofree uint32_t *kept_before = g_new(uint32_t, c->count);
    for (size_t s = 0; s < c->set_count; s++) last_kept[s] = NOBODY;
    keeper k = {r, .last_kept = last_kept, .kept_before = kept_before};
    link_sets(&k);
    for (uint32_t i = c->count; i--;)
        if (c->set_of[i] != NO_SET && is_reference(c, i)) keep(&k, i);
    size_t count;
    g_autofree uint64_t *order = order_sets(&k, &count);
    set_pair_list useful = {0};
    for (size_t i = 0; i < count; i++) settle_set(&k, c->set_of[(uint32_t)order[i]], &useful);
    g_free(useful.at);
    g_free(k.links.at);
    list_sort(&k.droppings, by_kept);
    return k.droppings;
}
