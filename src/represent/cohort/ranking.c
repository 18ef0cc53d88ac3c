/* A radix sort, as there may be millions of pairs. */
#include "represent/cohort/ranking.h"

#include <glib.h>

enum { DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS };

typedef enum { BY_B, BY_A, BY_LOW_SCORE, BY_HIGH_SCORE } pass;

static inline uint32_t digit_of(const akin_pair *pair, pass by) {
    if (by <= BY_A) return by == BY_A ? pair->a : pair->b;
    uint32_t shortfall = MILLION - millionths_of(pair->score);
    return by == BY_LOW_SCORE ? shortfall % DIGITS : shortfall / DIGITS;
}

static inline void deal(akin_pair *to, const akin_pair *from, size_t count, pass by,
                        size_t digits) {
    g_autofree size_t *starts = g_new0(size_t, digits + 1);
    for (size_t i = 0; i < count; i++) starts[digit_of(&from[i], by) + 1]++;
    for (size_t d = 0; d < digits; d++) starts[d + 1] += starts[d];
    for (size_t i = 0; i < count; i++) to[starts[digit_of(&from[i], by)]++] = from[i];
}

void rank_pairs(akin_pair *pairs, size_t count, size_t submissions) {
    g_autofree akin_pair *spare = g_new0(akin_pair, count);
    deal(spare, pairs, count, BY_B, submissions);
    deal(pairs, spare, count, BY_A, submissions);
    deal(spare, pairs, count, BY_LOW_SCORE, DIGITS);
    deal(pairs, spare, count, BY_HIGH_SCORE, DIGITS);
}
