/* Dense matrices, by OpenBLAS. It is loaded on demand, so only its users pay for its start. */
#pragma once
#include <akin/akin.h>

akin_status blas_load(akin_error *err);

/* Row after row, `stride` floats apart. */
typedef struct {
    float *at;
    int rows, columns, stride;
} matrix;

/* All zeros. The caller frees `at`. */
matrix matrix_new(size_t rows, size_t columns);

static inline float *matrix_row(matrix m, size_t row) { return m.at + row * m.stride; }

static inline matrix matrix_rows(matrix m, int first, int count) {
    return (matrix){matrix_row(m, first), count, m.columns, m.stride};
}

/* out = scale * a * b, or with b transposed. It runs on the calling thread alone, so that its
 * sums do not depend on the number of threads. */
void multiply(matrix out, float scale, matrix a, matrix b, bool transposed);

/* Replaces the columns of `m`, which are no more than its rows, with its left singular vectors.
 * `values` gets a singular value for each, the largest first. */
void make_singular_vectors(matrix m, float *values);
