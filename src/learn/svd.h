/* The truncated singular value decomposition of a sparse matrix. Needs blas_load. */
#pragma once
#include "learn/sparse.h"

/* For m ≈ U S Vᵀ, returns V: a row for each column of `m`, and a column for each of its `rank`
 * largest singular values, or for as many as it can have. `values`, unless NULL, gets those. The
 * rows of m V = U S are the rows of `m` in the reduced space. The caller frees `at`. */
matrix truncated_svd(float *values, const sparse_matrix *m, size_t rank,
                     const akin_options *options);
