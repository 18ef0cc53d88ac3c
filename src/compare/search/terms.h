/* The words of code and prose, as hashes of their English stems, weighted as BM25 does. */
#pragma once
#include "base/list.h"

#include <stdint.h>

typedef struct {
    uint32_t stem;
    uint8_t
        weight; /* Out of 255. It rises with the word's count, and falls with the text's length. */
} term;

typedef LIST(term) term_list;

/* One for each thread. */
typedef struct term_counter term_counter;

term_counter *term_counter_new(void);
void term_counter_free(term_counter *c);

/* Counts each word that many times. */
void terms_count(term_counter *c, const char *text, size_t length, uint8_t times);
/* Each word that was counted since the last call, once. The caller frees `.at`. */
term_list terms_take(term_counter *c);
