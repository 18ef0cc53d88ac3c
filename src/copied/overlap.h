/* Measures what each candidate pair shares in each view. */
#pragma once
#include "check/method.h"
#include "copied/rarity.h"

typedef struct {
    uint32_t weight, count; /* Of the features that both sets have. */
} shared_features;

typedef struct {
    shared_features in[VIEW_COUNT];
} overlap;

/* One for each pair. */
overlap *measure_overlaps(const set_pair_list *pairs, const weighted_view views[VIEW_COUNT],
                          const akin_options *options);
