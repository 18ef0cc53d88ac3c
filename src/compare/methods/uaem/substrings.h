/* UAEM's measure. A common substring of two texts is maximal if no longer common one holds it, and
 * their sum is that of the different lengths that the maximal ones have. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* A token of 0 is a break, which no substring holds. */
typedef struct {
    const uint32_t *at;
    size_t count;
} token_text;

typedef struct substring_index substring_index;

substring_index *substring_index_new(const token_text *texts, size_t count);
void substring_index_free(substring_index *index);

/* Holds what one thread reuses from text to text. */
typedef struct substring_search substring_search;

substring_search *substring_search_new(const substring_index *index);
void substring_search_free(substring_search *search);

/* The sums of one text with each text from `first` on, by their numbers. They are lent until the
 * next call. Its sum with itself means nothing. */
const uint32_t *substring_sums(substring_search *search, size_t text, size_t first);
