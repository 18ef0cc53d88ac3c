/* All that a training needs in order to go on as if it had never stopped. */
#pragma once
#include <akin/akin.h>

typedef struct {
    uint64_t setup; /* A hash of the data, the start, the seed and the number of steps. */
    uint64_t step;
    uint64_t stale; /* Validations since the last that was clearly better. */
    double best_loss;
} progress;

enum { MOST_PARTS = 4 };

/* The memory that a training changes. A part that is not used is all zeros. */
typedef struct {
    struct {
        void *at;
        size_t size;
    } of[MOST_PARTS];
} state_parts;

akin_status checkpoint_write(const progress *p, state_parts state, const char *path,
                             akin_error *err);
/* Overwrites the progress and the state of the same setup. */
akin_status checkpoint_read(progress *p, state_parts state, const char *path, akin_error *err);
