#pragma once
#include "report/excerpt.h"

/* One of the two is NULL where the other side has an extra line. */
typedef struct {
    const excerpt_line *left, *right;
} line_pair;

/* Sets the lines of two excerpts beside each other, like with like. Returns an array of line_pair
 * that holds every line once, in order. */
GArray *line_up(const GArray *left, const GArray *right);
