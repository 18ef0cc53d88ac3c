/* A small collection gives every pair. In a large one, each set votes for the other holders of its
 * rare features and keeps those with most votes, so the work grows with the collection's size.
 *
 * A feature with many holders votes only for the few that are next to the set in the list of its
 * holders. So a large ring, whose shared features are not rare, is still chained into one group,
 * though not each of its pairs is scored. */
#include "copied/candidates.h"

#include "base/order.h"
#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>

enum {
    SMALL_COLLECTION = 150,
    MOST_HOLDERS = 48, /* Of a rare feature. */
    RING_SAMPLE = 8,   /* One in so many of the other features votes, */
    RING_REACH = 3,    /* for so many holders on each side. */
};

static const view voters[] = {VIEW_STEPS, VIEW_FLOW, VIEW_PASSAGES, VIEW_TEXT};
enum { VOTER_COUNT = G_N_ELEMENTS(voters) };

/* The holders of each feature that votes, ascending. */
typedef struct {
    uint32_t *sets;
    size_t *starts; /* By id. */
} holder_lists;

typedef struct {
    const cohort *cohort;
    const weighted_view *views;
    holder_lists holders[VOTER_COUNT];
    float *scales;    /* For each set: what its votes are multiplied by, to offset its size. */
    set_pair *chosen; /* NEIGHBOURS for each set. Those not used have a == b. */
} election;

typedef struct {
    uint32_t *votes; /* By set. All 0 between two sets. */
    uint32_t *voted; /* The sets that have any. */
    size_t voted_count;
} ballot;

static void list_holders(void *context, void *scratch, size_t voter) {
    (void)scratch;
    election *e = context;
    const weighted_view *w = &e->views[voters[voter]];
    /* starts[id + 1] is where the list is filled, and so ends as the start of the next. */
    size_t *starts = g_new0(size_t, w->id_count + 2), total = 0;
    g_autofree bool *votes = g_new(bool, w->id_count);
    for (uint32_t id = 0; id < w->id_count; id++) {
        starts[id + 1] = total;
        votes[id] = w->holders[id] <= MOST_HOLDERS || w->lots[id] % RING_SAMPLE == 0;
        if (votes[id]) total += w->holders[id];
    }
    uint32_t *sets = g_new(uint32_t, total + 1);
    for (uint32_t s = 0; s < e->cohort->set_count; s++)
        for (size_t i = w->starts[s]; i < w->starts[s + 1]; i++)
            if (votes[w->ids[i]]) sets[starts[w->ids[i] + 1]++] = s;
    e->holders[voter] = (holder_lists){sets, starts};
}

static void cast_votes(ballot *b, const weighted_view *w, const holder_lists *lists, uint32_t set) {
    size_t voted_count = b->voted_count;
    for (size_t i = w->starts[set]; i < w->starts[set + 1]; i++) {
        uint32_t id = w->ids[i], weight = w->weights[id];
        const uint32_t *from = lists->sets + lists->starts[id],
                       *to = lists->sets + lists->starts[id + 1];
        if (to - from > MOST_HOLDERS) {
            const uint32_t *self = bsearch(&set, from, to - from, sizeof set, by_value);
            from = self - MIN(RING_REACH, self - from);
            to = self + MIN(RING_REACH + 1, to - self);
            weight *= RING_SAMPLE / 2;
        }
        for (; from < to; from++) {
            b->voted[voted_count] = *from;
            voted_count += !b->votes[*from];
            b->votes[*from] += weight;
        }
    }
    b->voted_count = voted_count;
}

static bool ranks_above(set_pair x, set_pair y) {
    return x.score > y.score || (x.score == y.score && x.b < y.b);
}

/* Of another student's attempts, only the closest is kept. */
static void offer(set_pair best[NEIGHBOURS], set_pair pair, const cohort *c) {
    int i = c->has_exempt ? 0 : NEIGHBOURS - 1;
    while (i < NEIGHBOURS - 1 && c->sets[best[i].b].party != c->sets[pair.b].party) i++;
    if (!ranks_above(pair, best[i]) || !cohort_may_pair_sets(c, pair.a, pair.b)) return;
    for (; i && ranks_above(pair, best[i - 1]); i--) best[i] = best[i - 1];
    best[i] = pair;
}

static void choose_neighbours(void *context, void *scratch, size_t set) {
    const election *e = context;
    ballot *b = scratch;
    for (size_t v = 0; v < VOTER_COUNT; v++)
        cast_votes(b, &e->views[voters[v]], &e->holders[v], set);
    set_pair *best = &e->chosen[set * NEIGHBOURS];
    for (int i = 0; i < NEIGHBOURS; i++) best[i] = (set_pair){set, set, 0};
    while (b->voted_count) {
        uint32_t other = b->voted[--b->voted_count];
        set_pair pair = {set, other, (float)b->votes[other] * e->scales[other]};
        b->votes[other] = 0;
        if (other != set && ranks_above(pair, best[NEIGHBOURS - 1])) offer(best, pair, e->cohort);
    }
}

static void *begin_ballot(void *context) {
    size_t count = ((const election *)context)->cohort->set_count;
    ballot made = {g_new0(uint32_t, count), g_new(uint32_t, count + 1), 0};
    return g_memdup2(&made, sizeof made);
}

static void end_ballot(void *scratch) {
    ballot *b = scratch;
    g_free(b->votes);
    g_free(b->voted);
    g_free(b);
}

static set_pair_list elect(const cohort *c, const weighted_view *views,
                           const akin_options *options) {
    size_t n = c->set_count;
    election e = {c, views, .scales = g_new(float, n), .chosen = g_new(set_pair, n * NEIGHBOURS)};
    for (size_t s = 0; s < n; s++) {
        float total = FULL_WEIGHT;
        for (size_t v = 0; v < VOTER_COUNT; v++) total += views[voters[v]].totals[s];
        e.scales[s] = 1 / sqrtf(total);
    }
    parallel_run(&(parallel_loop){NULL, VOTER_COUNT, &e, .each = list_holders}, options);
    parallel_run(&(parallel_loop){"searching", n, &e, choose_neighbours, begin_ballot, end_ballot},
                 options);
    for (size_t v = 0; v < VOTER_COUNT; v++) {
        g_free(e.holders[v].sets);
        g_free(e.holders[v].starts);
    }
    g_free(e.scales);
    return (set_pair_list){e.chosen, n * NEIGHBOURS, n * NEIGHBOURS};
}

set_pair_list find_candidates(const cohort *c, const weighted_view views[VIEW_COUNT],
                              const set_pair_list *wanted, const akin_options *options) {
    set_pair_list pairs =
        c->set_count > SMALL_COLLECTION ? elect(c, views, options) : set_pairs_all(c->set_count);
    for (size_t i = 0; i < wanted->count; i++) *list_push(&pairs) = wanted->at[i];
    set_pairs_tidy(&pairs);
    size_t kept = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        set_pair p = pairs.at[i];
        if (share_a_family(cohort_program(c, p.a), cohort_program(c, p.b)) &&
            cohort_may_pair_sets(c, p.a, p.b))
            pairs.at[kept++] = p;
    }
    pairs.count = kept;
    return pairs;
}
