/* Measures what each candidate pair shares in each view. */
#pragma once
#include "check/method.h"
#include "copied/rarity.h"

typedef struct {
    uint32_t shared[VIEW_COUNT]; /* The weight of the features that both sets have. */
} overlap;

/* One for each pair. */
overlap *measure_overlaps(const set_pair_list *pairs, const weighted_view views[VIEW_COUNT],
                          const akin_options *options);
