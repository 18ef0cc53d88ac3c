/* Twins: functions that do the same thing, but are written differently or in two languages. */
#pragma once
#include "compare/functions/referee.h"

/* The cosines that twins need in one collection. */
typedef struct {
    float within, across; /* One family of languages. */
} twin_levels;

/* Those of a collection that holds little but the pair. */
#define LOWEST_TWIN_LEVEL 0.42F
#define TWIN_LEVELS_ALONE ((twin_levels){LOWEST_TWIN_LEVEL, LOWEST_TWIN_LEVEL})

/* From 0 to 1, by the two alone. */
float twin_score(referee *r, twin_levels levels, const function_entry *a, const function_entry *b);

/* The nearest by the model's vector. */
proposal twins_proposal(const catalogue *c, bool across);

/* Gives each pair of forms its cosine. Those with one `a` must lie together. */
void twins_measure(set_pair_list *pairs, referee *r);

/* Turns those cosines into scores, lower where a side has a nearer partner. `kin` is equal for
 * forms that are copies of each other, which are no twins. */
twin_levels twins_score(set_pair_list *pairs, const referee *r, const uint32_t *kin);
