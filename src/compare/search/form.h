/* Hashes of a run of tokens that stay the same when its names, literals and layout change. */
#pragma once
#include "syntax/lexer.h"

enum { FORM_SAMPLES = 8 };

typedef struct {
    uint32_t whole;
    uint32_t with_calls;            /* The names of members and of what is called count too. */
    uint16_t samples[FORM_SAMPLES]; /* Min-hashes of its windows; 0 for none. */
} token_form;

/* Returns how many of the tokens are code. */
size_t form_of(token_form *out, const token *tokens, size_t count);

/* From 0 to 1: how sure it is that `b` is a copy of `a`, which has that many tokens of code. */
static inline float form_likeness(const token_form *a, size_t length, const token_form *b) {
    enum { TELLING_LENGTH = 30 };
    if (a->with_calls == b->with_calls) return length > 0;
    int shared = 0;
    for (size_t i = 0; i < FORM_SAMPLES; i++)
        shared += (a->samples[i] == b->samples[i]) & (a->samples[i] != 0);
    float share = (float)shared / FORM_SAMPLES;
    return (a->whole == b->whole ? 0.95F : 0.6F * share * share) *
           (float)MIN(length, TELLING_LENGTH) / TELLING_LENGTH;
}
