#include "compare/search/terms.h"

#include "base/words.h"

#include <libstemmer.h>
#include <stdlib.h>

enum { REMEMBERED = 1 << 14, LONGEST_WORD = 32, USUAL_LENGTH = 80 };

#define SATURATION 1.5F
#define LENGTH_SHARE 0.75F

struct term_counter {
    struct sb_stemmer *stemmer;
    term_list seen; /* With the times that each counts as its weight. */
    struct {
        uint64_t word;
        uint32_t stem;
    } stems[REMEMBERED];
};

term_counter *term_counter_new(void) {
    term_counter *c = g_new0(term_counter, 1);
    c->stemmer = sb_stemmer_new("english", NULL);
    return c;
}

void term_counter_free(term_counter *c) {
    sb_stemmer_delete(c->stemmer);
    g_free(c->seen.at);
    g_free(c);
}

static uint32_t stem_of(term_counter *c, word_span word) {
    uint64_t hash = word_hash(word);
    size_t slot = hash % REMEMBERED;
    if (c->stems[slot].word == hash) return c->stems[slot].stem;
    sb_symbol lower[LONGEST_WORD];
    int length = 0;
    for (const char *at = word.start; at < word.end; at++) lower[length++] = g_ascii_tolower(*at);
    const sb_symbol *stem = sb_stemmer_stem(c->stemmer, lower, length);
    c->stems[slot].word = hash;
    return c->stems[slot].stem = (uint32_t)XXH3_64bits(stem, sb_stemmer_length(c->stemmer));
}

void terms_count(term_counter *c, const char *text, size_t length, uint8_t times) {
    for (word_span word = {text, text}; next_word(&word, text + length);)
        if (word.end - word.start > 1 && word.end - word.start <= LONGEST_WORD)
            *list_push(&c->seen) = (term){stem_of(c, word), times};
}

term_list terms_take(term_counter *c) {
    size_t mask = ((size_t)2 << g_bit_storage(c->seen.count)) - 1, count = 0;
    g_autofree uint32_t *places = g_new0(uint32_t, mask + 1); /* In `seen`, from 1. */
    term *seen = c->seen.at;
    float length = 0;
    for (size_t i = 0; i < c->seen.count; i++) {
        size_t slot = seen[i].stem & mask;
        while (places[slot] && seen[places[slot] - 1].stem != seen[i].stem)
            slot = (slot + 1) & mask;
        length += (float)seen[i].weight;
        if (places[slot]) {
            term *first = &seen[places[slot] - 1];
            first->weight = MIN(first->weight + seen[i].weight, UINT8_MAX);
        } else {
            seen[count++] = seen[i];
            places[slot] = count;
        }
    }
    float half = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * length / USUAL_LENGTH);
    for (term *t = seen; t < seen + count; t++)
        t->weight = (uint8_t)(1 + 254 * (float)t->weight / ((float)t->weight + half));
    c->seen.count = 0;
    return (term_list){g_memdup2(seen, count * sizeof *seen), count, count};
}
