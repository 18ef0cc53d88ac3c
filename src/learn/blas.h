/* Matrix products, by OpenBLAS. It is loaded on demand, so only training pays for its start. */
#pragma once
#include <akin/akin.h>

akin_status blas_load(akin_error *err);

/* Row after row, `stride` floats apart. */
typedef struct {
    float *at;
    int rows, columns, stride;
} matrix;

static inline float *matrix_row(matrix m, size_t row) { return m.at + row * m.stride; }

static inline matrix matrix_rows(matrix m, int first, int count) {
    return (matrix){matrix_row(m, first), count, m.columns, m.stride};
}

/* out = scale * a * b, or with b transposed. It runs on the calling thread alone, so that its
 * sums do not depend on the number of threads. */
void multiply(matrix out, float scale, matrix a, matrix b, bool transposed);
