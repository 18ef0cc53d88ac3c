/* The words in a name or a text: `maxScore`, `max_score` and `MAX_SCORE` have two each. */
#pragma once
#include "base/label.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *start, *end;
} word_span;

static inline bool is_word_letter(char c) { return g_ascii_isalnum(c) || c & 0x80; }

/* Moves to the first word after `word->end`. False if there is none before `end`. */
static inline bool next_word(word_span *word, const char *end) {
    const char *at = word->end;
    while (at < end && !is_word_letter(*at)) at++;
    if (at == end) return false;
    word->start = at++;
    while (at < end && is_word_letter(*at) && !(g_ascii_isupper(*at) && g_ascii_islower(at[-1])))
        at++;
    word->end = at;
    return true;
}

/* The same in either letter case. */
static inline uint64_t word_hash(word_span word) {
    uint64_t hash = 0;
    for (const char *at = word.start; at < word.end; at++) hash = mix(hash, (uint8_t)*at | ' ');
    return hash;
}
