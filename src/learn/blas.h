/* Dense matrices, by OpenBLAS. It is loaded on demand, so only its users pay for its start. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

akin_status blas_load(akin_error *err);

/* Row after row, `stride` floats apart. */
typedef struct {
    float *at;
    int rows, columns, stride;
} matrix;

/* All zeros. The caller frees `at`. */
matrix matrix_new(size_t rows, size_t columns);

static inline void matrix_clear(matrix *m) { g_clear_pointer(&m->at, g_free); }
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(matrix, matrix_clear)

/* A copy of some rows, or of the first `count` if `rows` is NULL. */
matrix matrix_gather(matrix m, const uint32_t *rows, size_t count);
/* Scales each row to length 1, unless it is 0. */
void make_rows_unit(matrix m);

static inline float *matrix_row(matrix m, size_t row) { return m.at + row * m.stride; }

static inline matrix matrix_rows(matrix m, int first, int count) {
    return (matrix){matrix_row(m, first), count, m.columns, m.stride};
}

static inline matrix matrix_columns(matrix m, int first, int count) {
    return (matrix){m.at + first, m.rows, count, m.stride};
}

static inline float dot_product(const float *a, const float *b, size_t count) {
    float sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

/* out = scale * a * b, or with b transposed. It runs on the calling thread alone, so that its
 * sums do not depend on the number of threads. */
void multiply(matrix out, float scale, matrix a, matrix b, bool transposed);
/* out += aᵀ * b, likewise. */
void add_crossed(matrix out, matrix a, matrix b);

/* Replaces the columns of `m`, which are no more than its rows, with its left singular vectors.
 * `values` gets a singular value for each, the largest first. */
void make_singular_vectors(matrix m, float *values);
