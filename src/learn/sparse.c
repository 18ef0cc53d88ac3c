#include "learn/sparse.h"

#include "base/numbering.h"
#include "base/order.h"
#include "base/parallel.h"
#include "base/vector.h"

#include <string.h>

enum { ROWS_AT_ONCE = 64 };

int heaviest_term_first(const void *a, const void *b) {
    const term *x = a, *y = b;
    return ORDER(y->weight, x->weight) ?: ORDER(x->key, y->key);
}

void count_keys(term_list *out, const uint32_t *keys, size_t count) {
    numbering seen = {0};
    numbering_reserve(&seen, count);
    for (size_t i = 0, first = out->count; i < count; i++) {
        size_t place = first + numbering_take(&seen, keys + i, keys + count);
        if (place == out->count) *list_push(out) = (term){keys[i], 0};
        out->at[place].weight++;
    }
    g_free(seen.slots);
}

sparse_matrix sparse_from_rows(const sparse_vector *rows, size_t count) {
    sparse_matrix m = {.rows = count, .starts = g_new0(size_t, count + 1)};
    for (size_t r = 0; r < count; r++) m.starts[r + 1] = m.starts[r] + rows[r].count;
    term *made = m.terms = g_new(term, m.starts[count] + 1);
    numbering columns = {0};
    for (size_t r = 0; r < count; r++) {
        numbering_reserve(&columns, rows[r].count);
        for (size_t i = 0; i < rows[r].count; i++) {
            const term *t = &rows[r].at[i];
            *made++ = (term){numbering_take(&columns, &t->key, &t->key), t->weight};
        }
    }
    m.columns = columns.count;
    g_free(columns.slots);
    return m;
}

sparse_matrix sparse_transposed(const sparse_matrix *m) {
    size_t count = m->starts[m->rows];
    sparse_matrix t = {m->columns, m->rows, g_new0(size_t, m->columns + 2), g_new(term, count + 1)};
    for (size_t i = 0; i < count; i++) t.starts[m->terms[i].key + 2]++;
    for (size_t c = 0; c < m->columns; c++) t.starts[c + 2] += t.starts[c + 1];
    for (size_t r = 0; r < m->rows; r++)
        for (size_t i = m->starts[r]; i < m->starts[r + 1]; i++)
            t.terms[t.starts[m->terms[i].key + 1]++] = (term){r, m->terms[i].weight};
    return t;
}

void sparse_clear(sparse_matrix *m) {
    g_free(m->starts);
    g_free(m->terms);
    *m = (sparse_matrix){0};
}

typedef struct {
    matrix out, b;
    const sparse_matrix *a;
} product;

VECTORISED static void sum_rows(float *restrict out, sparse_vector weights, matrix b) {
    memset(out, 0, b.columns * sizeof *out);
    for (const term *t = weights.at; t < weights.at + weights.count; t++) {
        const float *row = matrix_row(b, t->key);
        for (int i = 0; i < b.columns; i++) out[i] += t->weight * row[i];
    }
}

static void multiply_some(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const product *p = context;
    for (size_t r = index * ROWS_AT_ONCE; r < MIN((index + 1) * ROWS_AT_ONCE, p->a->rows); r++)
        sum_rows(matrix_row(p->out, r), sparse_row(p->a, r), p->b);
}

void sparse_multiply(matrix out, const sparse_matrix *a, matrix b, const akin_options *options) {
    size_t count = (a->rows + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE;
    parallel_run(
        &(parallel_loop){.count = count, .context = &(product){out, b, a}, .each = multiply_some},
        options);
}
