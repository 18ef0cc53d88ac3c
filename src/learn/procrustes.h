#pragma once
#include "learn/blas.h"

/* The orthogonal matrix R for which `from` R is nearest to `to`. Directions that `from` does not
 * span go to 0. Needs blas_load. */
matrix procrustes(matrix from, matrix to);
