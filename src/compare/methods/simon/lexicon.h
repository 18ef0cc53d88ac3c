/* SIMON's model, mapped into memory: for each word, its place in the space of LSA and its two most
 * related words. docs/formats.md describes the format. */
#pragma once
#include "compare/methods/simon/words.h"

#include <math.h>

enum { LSA_WIDTH = 300, RELATED_COUNT = 2 };

#define NO_WORD UINT32_MAX

typedef struct {
    char word[WORD_ROOM];
    uint32_t documents;              /* That have it. */
    uint32_t related[RELATED_COUNT]; /* Rows, or NO_WORD. */
    float step;                      /* What a 1 in `place` stands for. */
    int8_t place[LSA_WIDTH];
} lexicon_row;

typedef struct {
    const lexicon_row *rows; /* Sorted by word. */
    uint32_t count, documents;
    GBytes *file;
} lexicon;

/* A `path` of NULL stands for the model that akin ships. */
akin_status lexicon_open(lexicon *out, const char *path, akin_error *err);
void lexicon_close(lexicon *l);
akin_status lexicon_write(const lexicon *l, const char *path, akin_error *err);

/* NULL if the model does not know the word. */
const lexicon_row *lexicon_find(const lexicon *l, const char *word);

/* The paper's equation 1. `row` may be NULL. */
static inline float idf_of(const lexicon *l, const lexicon_row *row) {
    return logf((float)l->documents / ((row ? (float)row->documents : 0) + 1)) + 1;
}
