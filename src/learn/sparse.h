/* Sparse vectors and matrices. */
#pragma once
#include "base/list.h"
#include "learn/blas.h"

typedef struct {
    uint32_t key; /* A hash that is not 0; in a matrix, the column. */
    float weight;
} term;

/* No key is there twice. */
typedef struct {
    const term *at;
    size_t count;
} sparse_vector;

typedef LIST(term) term_list;

/* By falling weight, then by key; for qsort. */
int heaviest_term_first(const void *a, const void *b);

/* Appends each different key once, weighted by how often it is there, in the order of first use. */
void count_keys(term_list *out, const uint32_t *keys, size_t count);

typedef struct {
    size_t rows, columns;
    size_t *starts; /* Of each row's terms, and the last one's end. */
    term *terms;
} sparse_matrix;

/* Gives each different key a column, in the order of first use. */
sparse_matrix sparse_from_rows(const sparse_vector *rows, size_t count);
/* The keys of each of its rows ascend. */
sparse_matrix sparse_transposed(const sparse_matrix *m);
void sparse_clear(sparse_matrix *m);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sparse_matrix, sparse_clear)

static inline sparse_vector sparse_row(const sparse_matrix *m, size_t row) {
    return (sparse_vector){m->terms + m->starts[row], m->starts[row + 1] - m->starts[row]};
}

/* out = a * b, on `options->jobs` threads. */
void sparse_multiply(matrix out, const sparse_matrix *a, matrix b, const akin_options *options);
