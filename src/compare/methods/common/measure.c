#include "compare/methods/common/measure.h"

#include "base/vector.h"
#include "learn/classifier.h"

#include <float.h>
#include <string.h>

typedef struct {
    size_t starts[MOST_INPUTS + 1];
    term terms[];
} description;

void count_and_free(term_list *out, key_list keys) {
    count_keys(out, keys.at, keys.count);
    g_free(keys.at);
}

void count_trigrams(term_list *out, const program *p, unsigned dropped) {
    g_autoptr(GString) text = own_text(p, dropped);
    key_list keys = {0};
    add_trigrams(&keys, text->str, text->len);
    count_and_free(out, keys);
}

void *describe_program(const measure *const *measures, const program *p) {
    term_list lists[MOST_INPUTS] = {0};
    for (term_list *next = lists; *measures; next += (*measures++)->count)
        (*measures)->describe(next, p);
    description head = {{0}};
    for (size_t i = 0; i < MOST_INPUTS; i++) head.starts[i + 1] = head.starts[i] + lists[i].count;
    description *d = g_malloc(sizeof head + head.starts[MOST_INPUTS] * sizeof(term));
    *d = head;
    for (size_t i = 0; i < MOST_INPUTS; i++) {
        if (lists[i].count)
            memcpy(d->terms + d->starts[i], lists[i].at, lists[i].count * sizeof(term));
        g_free(lists[i].at);
    }
    return d;
}

struct comparer {
    size_t width, count;
    gram grams[MOST_INPUTS]; /* For a cosine, `squares` holds one over their roots. */
    normalisation by[MOST_INPUTS];
};

static void add_score(comparer *c, const measure *m, surroundings s) {
    const cohort *all = s.arena->cohort;
    g_autofree sparse_vector *vectors = g_new(sparse_vector, c->count);
    for (size_t i = 0; i < c->count; i++) {
        const description *d = all->representations[all->sets[s.arena->sets.at[i]].members[0]];
        const size_t *start = &d->starts[c->width];
        vectors[i] = (sparse_vector){d->terms + start[0], start[1] - start[0]};
    }
    s.vectors = vectors;
    gram g = m->embed ? gram_of_dense(m->embed(&s))
                      : gram_of_sparse(sparse_from_rows(vectors, c->count));
    for (size_t i = 0; i < c->count; i++) {
        g.squares[i] = MAX(g.squares[i], FLT_EPSILON);
        if (m->by == BY_COSINE) g.squares[i] = 1 / sqrtf(g.squares[i]);
    }
    c->by[c->width] = m->by;
    c->grams[c->width++] = g;
}

comparer *comparer_new(const measure *const *measures, const arena *in, const knowledge *known,
                       const akin_options *options) {
    comparer *c = g_new0(comparer, 1);
    c->count = in->sets.count;
    for (; *measures; measures++)
        for (size_t i = 0; i < (*measures)->count; i++)
            add_score(c, *measures, (surroundings){in, NULL, known, options});
    return c;
}

void comparer_free(comparer *c) {
    for (size_t i = 0; i < c->width; i++) gram_clear(&c->grams[i]);
    g_free(c);
}

VECTORISED static void normalise_row(float *restrict row, normalisation by, float own,
                                     const float *others, int count) {
    for (int k = 0; by == BY_COSINE && k < count; k++) row[k] *= own * others[k];
    for (int k = 0; by == BY_MEAN_SQUARE && k < count; k++) row[k] /= (own + others[k]) / 2;
    for (int k = 0; by == BY_LARGER_SQUARE && k < count; k++) row[k] /= MAX(own, others[k]);
    for (int k = 0; k < count; k++) row[k] = CLAMP(row[k], 0, 1);
}

matrix compare_block(const comparer *c, size_t first, int rows) {
    matrix all = matrix_new(c->width * rows, c->count - first);
    for (size_t i = 0; i < c->width; i++) {
        matrix scores = matrix_rows(all, (int)i * rows, rows);
        const float *squares = c->grams[i].squares + first;
        gram_block(scores, &c->grams[i], first, first);
        for (int r = 0; r < rows; r++)
            normalise_row(matrix_row(scores, r), c->by[i], squares[r], squares, scores.columns);
    }
    return all;
}
