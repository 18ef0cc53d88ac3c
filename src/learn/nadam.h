/* Adam with Nesterov momentum. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* What it remembers of one weight. They start as zeros. */
typedef struct {
    float mean, square;
} moments;

/* Takes step number `step`, from 1. Slopes that are longer than 1 in all are shortened to that.
 * False, with nothing changed, if one is not finite. */
bool nadam_step(float *weights, moments *memory, const float *slopes, size_t count, size_t step,
                float rate);
