/* Pairs of examples that belong together, each pair from another group. */
#pragma once
#include "tools/train/corpus.h"

enum { BATCH_PAIRS = 256, BATCH_SIZE = 2 * BATCH_PAIRS };

/* An example with some of its features left out. A feature stays if its lot, a hash of it and the
 * seed, lies in the range. Partners with one seed and ranges that do not meet share no feature. */
typedef struct {
    const bag *bag;
    uint64_t seed;
    float from, to; /* Within 0 to 1. */
} glimpse;

typedef struct {
    glimpse glimpses[BATCH_SIZE]; /* 2i and 2i + 1 are partners. */
    int count;
} batch;

static inline bool glimpse_keeps(const glimpse *g, feature f) {
    float lot = (float)(mix(mix(g->seed, f), 0) >> 40) / (1 << 24);
    return lot >= g->from && lot < g->to;
}

static inline GRand *random_from(uint64_t seed) {
    return g_rand_new_with_seed_array((const guint32[]){seed, seed >> 32}, 2);
}

static inline uint32_t below(GRand *random, size_t limit) {
    return (uint32_t)g_rand_int_range(random, 0, (int32_t)limit);
}

/* By its share. */
const source *draw_source(const corpus *c, GRand *random);
/* From one source. The seed alone decides. */
void draw_lesson(batch *out, const corpus *c, uint64_t seed);
/* Of held-out groups, with all their features. It may be empty. */
void draw_test(batch *out, const source *s, uint64_t seed);
