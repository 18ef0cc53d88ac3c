/* A text as weighted words, and as a point in the space of LSA. */
#pragma once
#include "compare/methods/simon/lexicon.h"

typedef struct {
    char word[WORD_ROOM];
    const lexicon_row *row; /* May be NULL. */
    float weight;           /* TF-IDF; together they have length 1. */
} weighed_word;

typedef struct {
    float place[LSA_WIDTH]; /* Of length 1, or 0. */
    float scale;            /* Which gave it that length. */
    size_t count;
    weighed_word words[]; /* Sorted. */
} content;

/* Sorts `lemmas`. g_free releases the result. */
content *content_new(const lexicon *l, GPtrArray *lemmas);

typedef enum { BY_LSA, BY_TFIDF } content_measure;

/* The cosine, or 0 if that is negative. */
float content_compare(const content *a, const content *b, content_measure measure);
/* What one word of `a` adds to the cosine. */
float content_share(const content *a, size_t word, const content *b, content_measure measure);
