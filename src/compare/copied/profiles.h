/* The third stage: each block takes its features' weights back, and writes a profile for each set.
 * Two profiles are all that it takes to measure what a pair shares. */
#pragma once
#include "compare/copied/rarity.h"

/* Lists only the features that can be evidence. The weights follow the last hash, a byte each. */
typedef struct {
    float totals[VIEW_COUNT]; /* The weight of all that one member has, listed or not. */
    float counts[VIEW_COUNT]; /* How many of those features have any weight. */
    uint32_t starts[VIEW_COUNT + 1];
    uint32_t hashes[]; /* Ascending in each view, which is padded with features of no weight. */
} profile;

/* A block's summary has one for each set. */
typedef struct {
    float scale; /* What the votes for it are multiplied by, to offset its size. */
    uint32_t is_mostly_common;
} profile_note;

/* A block has a part for each set. */
stage *write_profiles(const layout *l, const stage *columns, const stage *weighed,
                      const akin_options *options);

typedef struct {
    uint32_t weight, count; /* Of the features that both sets have. */
} shared_features;

typedef struct {
    shared_features in[VIEW_COUNT];
} overlap;

overlap overlap_of(const profile *a, const profile *b);
