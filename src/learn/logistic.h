/* Logistic regression. */
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* From log odds to a probability. */
static inline float logistic(float x) { return 1 / (1 + expf(-x)); }

enum { MOST_WEIGHTS = 16 };

typedef struct {
    const float *inputs; /* Of each case in turn, `width` each. */
    const bool *truths;
    const float *counts; /* How much each case counts. */
    size_t count, width;
} cases;

/* Moves `weights` to those that are likeliest, less `pull` times half their squared distance from
 * where they started. So few cases move them little. */
void fit_logistic(float *weights, cases c, double pull);
