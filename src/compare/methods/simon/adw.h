/* Align, Disambiguate and Walk (Pilehvar, Jurgens and Navigli, 2013): how alike two short texts
 * are in meaning.
 *
 *     adw_new -> adw_add, for each word -> adw_walk -> adw_compare */
#pragma once
#include "compare/methods/simon/wordnet.h"

enum { LONGEST_PHRASE = 60 };

/* All zeros is an empty one. */
typedef struct {
    uint32_t count, words[LONGEST_PHRASE];
} phrase;

typedef struct adw adw;

adw *adw_new(const wordnet *net);
void adw_free(adw *a);

/* Adds a word in its base form, unless the phrase has it or is full. */
void adw_add(adw *a, phrase *to, const char *spelling);
const char *adw_spelling(const adw *a, uint32_t word);
void adw_walk(adw *a, const akin_options *options);

typedef enum { BY_COSINE, BY_OVERLAP } adw_measure;

/* For a word of one phrase: the other's word that is nearest. */
typedef struct {
    uint32_t partner; /* Its place in its phrase. */
    uint32_t sense;   /* Which of its own senses that is nearest in. */
    float nearness;   /* Up to 1 for words that share a sense, and 2 for the same word. */
} word_match;

typedef struct {
    word_match sides[2][LONGEST_PHRASE];
} alignment;

/* One for each thread. */
typedef struct adw_scratch adw_scratch;

adw_scratch *adw_scratch_new(const adw *a);
void adw_scratch_free(adw_scratch *s);

/* From 0 to 1. */
float adw_compare(alignment *out, adw_scratch *s, const phrase *x, const phrase *y,
                  adw_measure measure);
