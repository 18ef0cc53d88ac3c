/* The log of the odds that two programs do the same thing. In a small collection it is a weighted
 * sum of a few clues. */
#pragma once
#include "compare/meaning/gather.h"
#include "represent/cohort/method.h"

typedef struct {
    float values[CLUE_COUNT];
} clues;

typedef struct {
    const set_pair *at;          /* Of points. */
    const float *before, *moved; /* Their cosines. */
    size_t count;
} measured_pairs;

/* Each writes one for each pair. */
void find_clues(clues *out, const gathering *g, measured_pairs pairs);
void find_log_odds(float *out, const model *m, const gathering *g, measured_pairs pairs);
