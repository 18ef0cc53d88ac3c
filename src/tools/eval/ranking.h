/* Measures of one ranking of pairs. Pairs that tie move together. */
#pragma once
#include "base/list.h"

#include <akin/akin.h>

/* The score of a pair that was not found. Such pairs tie, below all others. */
#define NOT_FOUND (-1.0F)

/* All zeros is an empty ranking. */
typedef struct {
    LIST(akin_curve_point) curve;
    LIST(float) scores; /* Of each point. */
} ranking;

/* Pairs must come best first. */
void ranking_add(ranking *r, float score, bool is_true);
/* Fills in the counts of pairs, the curve, which `out` then owns, best F1, AUC and MAP. Clears `r`.
 */
void ranking_finish(ranking *r, akin_evaluation *out);
