/* A vector for each word, and the two file formats of word2vec. */
#pragma once
#include "base/list.h"
#include "learn/blas.h"

enum { NO_WORD = 0, MOST_DIMENSIONS = 1024 };

/* Row NO_WORD is all zeros, and stands for every word that has no row. All zeros is no table. */
typedef struct {
    matrix rows;
    size_t capacity;
    GPtrArray *words;   /* Of each row. */
    GHashTable *places; /* From a word to its row. */
} word_vectors;

word_vectors word_vectors_new(size_t width);
void word_vectors_clear(word_vectors *v);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(word_vectors, word_vectors_clear)

/* The word's row, which is made of zeros if it is new. It is lent until the next is made. */
float *word_vectors_add(word_vectors *v, const char *word);

static inline uint32_t word_vectors_find(const word_vectors *v, const char *word) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(v->places, word));
}

/* A text is words, each followed by a space or, at the end of a sentence, by a line end. Copies the
 * word at `*at` into `word`, after its first `kept` bytes, and moves on. False at the end. */
bool copy_word(GString *word, size_t kept, const char **at);

typedef LIST(uint32_t) row_list;

/* The row of each word of a text, as if it started with `prefix`. */
row_list word_vectors_rows(const word_vectors *v, const char *prefix, const char *text);

/* Either format. Returns what is wrong with the bytes, or NULL. */
const char *word2vec_read(word_vectors *out, GBytes *bytes);
GString *word2vec_write(const word_vectors *v, bool as_text);
