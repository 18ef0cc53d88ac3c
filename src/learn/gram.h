/* The dot products of a matrix's rows with each other, a block at a time. Needs blas_load. */
#pragma once
#include "learn/sparse.h"

typedef struct {
    matrix dense;               /* The columns that many rows have. */
    sparse_matrix rest, having; /* The others, and their transpose. No rows if all are dense. */
    float *squares;             /* Each row's product with itself. */
} gram;

/* Each takes the matrix over. */
gram gram_of_sparse(sparse_matrix m);
gram gram_of_dense(matrix m);
void gram_clear(gram *g);

/* Fills `out` with the products of the rows from `first_row` and those from `first_column`. */
void gram_block(matrix out, const gram *g, size_t first_row, size_t first_column);
