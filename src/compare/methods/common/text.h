/* The published methods read a program as text. */
#pragma once
#include "represent/program/program.h"

/* Stands in place of each byte of starter code, its white space too, and after each file. */
enum { TEXT_BREAK = 1 };

typedef LIST(uint32_t) key_list;

/* Appends a file's text at its own length. `dropped` has the bit 1 << kind for each token_kind that
 * is to become spaces. */
void append_own_text(GString *out, const program *p, size_t file, unsigned dropped);
/* All of the program's files. */
GString *own_text(const program *p, unsigned dropped);

/* The first word from `*at` on, which is moved past it. A word is a run of letters, digits,
 * underscores and characters outside ASCII. NULL if there is none. */
const char *take_word(const char **at);

/* Appends a key for each three characters in a row, without white space and in lower case. */
void add_trigrams(key_list *out, const char *text, size_t length);
/* The key of a word, whatever the case of its letters. */
uint32_t folded_key(const char *word, const char *end);
