/* Spreads one set's weights over a table by id; each of its partners then only looks its ids up. */
#include "copied/overlap.h"

#include "base/parallel.h"

/* Pairs in one piece of work. It goes view by view, so that one table at a time is in the cache. */
enum { BATCH = 1024 };

typedef struct {
    const set_pair_list *pairs;
    const weighted_view *views;
    overlap *overlaps;
} measuring;

static void *new_table(void *context) {
    const measuring *m = context;
    size_t most = 1;
    for (view v = 0; v < VIEW_COUNT; v++) most = MAX(most, m->views[v].id_count);
    return g_new0(uint8_t, most);
}

static shared_features look_up(const uint8_t *table, const uint32_t *ids, size_t count) {
    shared_features both = {0};
    for (size_t i = 0; i < count; i++) {
        both.weight += table[ids[i]];
        both.count += table[ids[i]] != 0;
    }
    return both;
}

static void measure_batch(void *context, void *scratch, size_t batch) {
    const measuring *m = context;
    const set_pair *pairs = m->pairs->at;
    uint8_t *table = scratch;
    size_t end = MIN((batch + 1) * BATCH, m->pairs->count);
    for (view v = 0; v < VIEW_COUNT; v++) {
        const weighted_view w = m->views[v];
        for (size_t p = batch * BATCH; p < end;) {
            uint32_t a = pairs[p].a;
            const uint32_t *first = w.ids + w.starts[a], *last = w.ids + w.starts[a + 1];
            for (const uint32_t *id = first; id < last; id++) table[*id] = w.weights[*id];
            for (; p < end && pairs[p].a == a; p++) {
                size_t start = w.starts[pairs[p].b], count = w.starts[pairs[p].b + 1] - start;
                m->overlaps[p].in[v] = look_up(table, w.ids + start, count);
            }
            for (const uint32_t *id = first; id < last; id++) table[*id] = 0;
        }
    }
}

overlap *measure_overlaps(const set_pair_list *pairs, const weighted_view views[VIEW_COUNT],
                          const akin_options *options) {
    measuring m = {pairs, views, g_new(overlap, pairs->count)};
    size_t batches = (pairs->count + BATCH - 1) / BATCH;
    parallel_run(&(parallel_loop){"scoring", batches, &m, measure_batch, new_table, g_free},
                 options);
    return m.overlaps;
}
