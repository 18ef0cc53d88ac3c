/* All that a training needs in order to go on as if it had never stopped. */
#pragma once
#include "train/network.h"

typedef struct {
    uint64_t setup; /* A hash of the data, the start, the seed and the number of steps. */
    uint64_t step;
    uint64_t stale; /* Validations since the last that was clearly better. */
    double best_loss;
} progress;

typedef struct {
    progress progress;
    network network;
    model best;
} training_state;

akin_status checkpoint_write(const training_state *s, const char *path, akin_error *err);
/* Overwrites a state of the same setup. */
akin_status checkpoint_read(training_state *s, const char *path, akin_error *err);
