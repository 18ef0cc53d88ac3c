/* Fits the weights that turn clues into odds, on trial collections of held-out groups. */
#pragma once
#include "compare/meaning/model.h"
#include "tools/train/corpus.h"

/* For a new model: they go by the two cosines alone. */
static const float plain_clue_weights[CLUE_COUNT] = {-9, 8, 0, 8, 12};

bool can_calibrate(const corpus *c);

/* `weights` come in as those to stay near where the trials say little. */
void calibrate(float weights[CLUE_COUNT], const model *m, const corpus *c, uint64_t seed,
               const akin_options *options);
