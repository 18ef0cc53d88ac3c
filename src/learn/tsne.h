#pragma once
#include "learn/blas.h"

/* Two coordinates for each row, such that rows at a small angle lie close. It is exact t-SNE, so
 * time and memory grow with the square of their number. Needs blas_load. */
matrix tsne(matrix points, const akin_options *options);
