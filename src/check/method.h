/* A way to answer "was it copied?". It scores sets of programs; reading, threads, groups, evidence
 * and reports are the same for all. */
#pragma once
#include "check/cohort.h"

typedef struct {
    uint32_t a, b; /* Sets, with a < b. */
    float score;   /* From 0 to just under 1. */
} set_pair;

typedef LIST(set_pair) set_pair_list;

/* By a, then b; for qsort. */
static inline int set_pair_order(const void *a, const void *b) {
    const set_pair *x = a, *y = b;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

typedef struct {
    akin_method about;
    double threshold; /* Its verdict: the least score that it flags. */
    represent_program *represent;
    /* Scores the pairs that are worth it, and returns them ordered by a, then b. */
    set_pair_list (*score)(const cohort *c, const akin_options *options);
} method;

extern const method copied_method;
