/* A dense product costs about a sixty-fourth of a step through an inverted list, so a column is
 * kept dense if an eighth of the rows have it. */
#include "learn/gram.h"

enum { DENSE_FROM_ONE_IN = 8 };

gram gram_of_dense(matrix m) {
    gram g = {.dense = m, .squares = g_new(float, m.rows)};
    for (int r = 0; r < m.rows; r++) {
        double sum = 0;
        for (const float *x = matrix_row(m, r), *end = x + m.columns; x < end; x++) sum += *x * *x;
        g.squares[r] = (float)sum;
    }
    return g;
}

gram gram_of_sparse(sparse_matrix m) {
    /* First how many rows have each column; then its dense place from 1, or 0. */
    g_autofree uint32_t *places = g_new0(uint32_t, m.columns + 1);
    for (size_t i = 0; i < m.starts[m.rows]; i++) places[m.terms[i].key]++;
    uint32_t width = 0;
    for (size_t c = 0; c < m.columns; c++)
        places[c] = places[c] > 1 && (size_t)places[c] * DENSE_FROM_ONE_IN >= m.rows ? ++width : 0;

    gram g = {matrix_new(m.rows, width), m, .squares = g_new(float, m.rows)};
    for (size_t r = 0, i = 0, kept = 0; r < m.rows; m.starts[++r] = kept) {
        double sum = 0;
        for (; i < m.starts[r + 1]; i++) {
            term t = m.terms[i];
            sum += (double)t.weight * t.weight;
            if (places[t.key]) {
                matrix_row(g.dense, r)[places[t.key] - 1] = t.weight;
            } else {
                m.terms[kept++] = t;
            }
        }
        g.squares[r] = (float)sum;
    }
    g.having = sparse_transposed(&g.rest);
    return g;
}

void gram_clear(gram *g) {
    g_free(g->dense.at);
    g_free(g->squares);
    sparse_clear(&g->rest);
    sparse_clear(&g->having);
}

void gram_block(matrix out, const gram *g, size_t first_row, size_t first_column) {
    multiply(out, 1, matrix_rows(g->dense, (int)first_row, out.rows),
             matrix_rows(g->dense, (int)first_column, out.columns), true);
    for (int r = 0; g->rest.rows && r < out.rows; r++) {
        float *sums = matrix_row(out, r);
        sparse_vector own = sparse_row(&g->rest, first_row + r);
        for (const term *t = own.at; t < own.at + own.count; t++) {
            sparse_vector others = sparse_row(&g->having, t->key);
            for (const term *o = others.at + others.count; o > others.at;) {
                if ((--o)->key < first_column) break;
                size_t column = o->key - first_column;
                if (column < (size_t)out.columns) sums[column] += t->weight * o->weight;
            }
        }
    }
}
