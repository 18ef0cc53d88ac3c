/* Misspelled English words. */
#pragma once
#include <stddef.h>

enum { SHORTEST_TYPO = 6, LONGEST_TYPO = 20 };

/* The English word that a word which is none would be but for one usual slip, or NULL. The caller
 * frees it. */
char *word_meant_by(const char *word, size_t length);
