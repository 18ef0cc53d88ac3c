/* What a method offers to akin_map_draw. The caller frees each matrix. */
#pragma once
#include "learn/blas.h"
#include "represent/cohort/method.h"

typedef struct mapping {
    /* A row for each set. NULL if it has no vectors of programs. */
    matrix (*place_sets)(const void *context, const cohort *c, const akin_options *options);
    /* One row, of zeros if it has no vector for the word. */
    matrix (*place_word)(const void *context, const akin_language *of, const char *word);
} mapping;
