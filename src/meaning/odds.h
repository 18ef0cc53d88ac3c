/* The log of the odds that two programs do the same thing: a weighted sum of a few clues. */
#pragma once
#include "meaning/gather.h"

typedef struct {
    float values[CLUE_COUNT];
} clues;

/* Writes the clues of each pair. */
void find_clues(clues *out, const gathering *g, const set_pair *pairs, size_t count);

static inline float log_odds_of(const clues *c, const float weights[CLUE_COUNT]) {
    float sum = 0;
    for (size_t k = 0; k < CLUE_COUNT; k++) sum += weights[k] * c->values[k];
    return sum;
}
