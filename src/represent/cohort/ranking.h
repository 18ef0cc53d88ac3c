#pragma once
#include <akin/akin.h>

enum { MILLION = 1000000 };

/* Scores, which are never negative, are ranked, judged and printed as whole millionths. */
static inline uint32_t millionths_of(double score) { return (uint32_t)(score * MILLION + 0.5); }

/* The score of two different sets as it is printed. It is never 1. */
static inline float as_printed(float score) {
    uint32_t millionths = score > 0 ? millionths_of(score < 1 ? score : 1) : 0;
    return (float)((millionths - (millionths == MILLION)) / (double)MILLION);
}

/* Sorts best first, then by a, then by b. Every side is less than `submissions`. */
void rank_pairs(akin_pair *pairs, size_t count, size_t submissions);
