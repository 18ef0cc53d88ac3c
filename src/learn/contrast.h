/* The contrastive loss (InfoNCE): each vector must pick its partner out of all the others. */
#pragma once
#include "learn/blas.h"

typedef struct {
    double loss;     /* The mean over the vectors. */
    double accuracy; /* The share whose partner is nearest. */
} contrast_result;

/* Rows 2i and 2i + 1 of `vectors` are partners. `sharpness` multiplies their dot products.
 * Unless `slopes.at` is NULL, it gets the gradient of the summed loss. */
contrast_result contrast(matrix slopes, matrix vectors, float sharpness,
                         const akin_options *options);
