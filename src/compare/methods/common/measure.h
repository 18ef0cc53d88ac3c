/* A measure gives each program a vector, and scores a pair from the two vectors' products. */
#pragma once
#include "compare/methods/common/sweep.h"
#include "compare/methods/common/text.h"
#include "compare/methods/esa/knowledge.h"
#include "learn/gram.h"

typedef enum {
    BY_COSINE = 0,
    BY_MEAN_SQUARE,   /* For vectors of 0 and 1: what they share, over their mean size. */
    BY_LARGER_SQUARE, /* For single numbers: the smaller over the larger. */
} normalisation;

typedef struct {
    const arena *arena;
    const sparse_vector *vectors; /* Of the arena's sets. */
    const knowledge *knowledge;   /* NULL unless the detector uses it. */
    const akin_options *options;
} surroundings;

typedef struct {
    /* Fills `count` empty lists, one for each score that it gives. On any thread. */
    void (*describe)(term_list *out, const program *p);
    size_t count;
    normalisation by;
    /* Optional: the vectors that are compared in place of those. */
    matrix (*embed)(const surroundings *s);
} measure;

extern const measure c3g_measure, lsa_measure, esa_measure, cog_measure, wcr_measure;

/* Appends each key with its count, and frees the keys. */
void count_and_free(term_list *out, key_list keys);
/* Appends the counted trigrams of a program's own text, without some kinds of token. */
void count_trigrams(term_list *out, const program *p, unsigned dropped);

/* A program's vectors under some measures, in one block. `measures` ends with NULL. */
void *describe_program(const measure *const *measures, const program *p);

/* The measures, ready to score an arena's sets. */
typedef struct comparer comparer;

comparer *comparer_new(const measure *const *measures, const arena *in, const knowledge *known,
                       const akin_options *options);
void comparer_free(comparer *c);

/* The scores of `rows` sets from `first` on, against those from `first` on: `rows` rows for the
 * first score, then as many for each other. The caller frees `at`. */
matrix compare_block(const comparer *c, size_t first, int rows);
