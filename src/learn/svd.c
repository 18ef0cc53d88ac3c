/* Subspace iteration from a fixed random start, with some spare directions. It is exact if those
 * span the matrix. If not, the smallest values that it returns are the least accurate. */
#include "learn/svd.h"

#include "base/label.h"

#include <string.h>

enum { SPARE = 20, ROUNDS = 10 };

matrix truncated_svd(float *values, const sparse_matrix *m, size_t rank,
                     const akin_options *options) {
    size_t most = MIN(m->rows, m->columns), width = MIN(rank + SPARE, most);
    matrix right = matrix_new(m->columns, width);
    if (!width) return right;
    matrix left = matrix_new(m->rows, width);
    g_auto(sparse_matrix) transposed = sparse_transposed(m);
    g_autofree float *found = g_new(float, width);
    for (size_t i = 0; i < m->columns * width; i++)
        right.at[i] = (float)(int32_t)mix(mix(0, i), 0) / (float)INT32_MAX;
    for (int round = 0; round < ROUNDS; round++) {
        sparse_multiply(left, m, right, options);
        make_singular_vectors(left, found);
        sparse_multiply(right, &transposed, left, options);
        make_singular_vectors(right, found);
    }
    g_free(left.at);
    right.columns = (int)MIN(rank, most);
    if (values) memcpy(values, found, right.columns * sizeof *values);
    return right;
}
