/* Explicit semantic analysis: a program is its likeness to each of some known programs. See
 * docs/published.md. */
#include "base/parallel.h"
#include "compare/methods/common/detector.h"

#include <string.h>

static void describe(term_list *out, const program *p) { count_trigrams(out, p, 0); }

typedef struct {
    gram all; /* The programs, then the concepts. */
    matrix likeness;
} projection;

static void project_block(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const projection *p = context;
    int first = (int)index * BLOCK_ROWS;
    matrix block = matrix_rows(p->likeness, first, MIN(p->likeness.rows - first, BLOCK_ROWS));
    gram_block(block, &p->all, first, p->likeness.rows);
    const float *squares = p->all.squares;
    for (int r = 0; r < block.rows; r++)
        for (int k = 0; k < block.columns; k++)
            matrix_row(block, r)[k] /=
                sqrtf(MAX(squares[first + r] * squares[p->likeness.rows + k], 1));
}

static matrix embed(const surroundings *s) {
    g_auto(sparse_matrix) concepts =
        knowledge_concepts(s->knowledge, family_name(s->arena->family));
    size_t count = s->arena->sets.count;
    g_autofree sparse_vector *rows = g_new(sparse_vector, count + concepts.rows);
    memcpy(rows, s->vectors, count * sizeof *rows);
    for (size_t i = 0; i < concepts.rows; i++) rows[count + i] = sparse_row(&concepts, i);
    projection p = {gram_of_sparse(sparse_from_rows(rows, count + concepts.rows)),
                    matrix_new(count, concepts.rows)};
    size_t blocks = (count + BLOCK_ROWS - 1) / BLOCK_ROWS;
    parallel_run(&(parallel_loop){.count = blocks, .context = &p, .each = project_block},
                 s->options);
    gram_clear(&p.all);
    return p.likeness;
}

const measure esa_measure = {describe, .count = 1, .embed = embed};

const method esa_method =
    DETECTOR_METHOD("esa", "Explicit semantic analysis: likeness to Rosetta Code's programs.", NULL,
                    MEASURES(&esa_measure), .learners = threshold_learner, .uses_knowledge = true);
