/* Which pairs a report lists, and how all the scores are spread. */
#pragma once
#include "decide/check/result.h"

enum { SCORE_BINS = 50 };

typedef struct {
    LIST(akin_pair) pairs;        /* Best first. */
    uint64_t bins[2][SCORE_BINS]; /* Judged pairs by score: those not flagged, then the flagged. */
    float *closest;               /* Each submission's best judged score; negative for none. */
    bool *listed;                 /* For each submission: it is in one of `pairs`. */
} choice;

/* `most` is as akin_page_options.most_pairs. */
choice choose_pairs(const akin_result *result, size_t most);
void choice_clear(choice *c);
