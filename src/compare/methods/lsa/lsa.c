/* Latent semantic analysis: word counts, reduced to the collection's main directions. See
 * docs/published.md. */
#include "compare/methods/common/detector.h"
#include "learn/svd.h"

enum { DIMENSIONS = 100 };

static void describe(term_list *out, const program *p) {
    g_autoptr(GString) text = own_text(p, 0);
    key_list keys = {0};
    for (const char *end = text->str, *word; (word = take_word(&end));)
        *list_push(&keys) = folded_key(word, end);
    count_and_free(out, keys);
}

/* A row that is scaled by the root of n weighs as n equal rows do, and keeps its cosines. */
static matrix embed(const surroundings *s) {
    const arena *in = s->arena;
    g_auto(sparse_matrix) counts = sparse_from_rows(s->vectors, in->sets.count);
    for (size_t r = 0; r < counts.rows; r++)
        for (size_t i = counts.starts[r]; i < counts.starts[r + 1]; i++)
            counts.terms[i].weight *= sqrtf((float)in->cohort->sets[in->sets.at[r]].member_count);
    matrix words = truncated_svd(NULL, &counts, DIMENSIONS, s->options);
    matrix programs = matrix_new(counts.rows, words.columns);
    sparse_multiply(programs, &counts, words, s->options);
    g_free(words.at);
    return programs;
}

const measure lsa_measure = {describe, .count = 1, .embed = embed};

const method lsa_method = DETECTOR_METHOD("lsa", "Latent semantic analysis of the words.", NULL,
                                          MEASURES(&lsa_measure), .learners = threshold_learner);
