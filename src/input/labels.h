#pragma once
#include <akin/akin.h>

/* The order of akin_labels: by a, then b. For qsort and bsearch. */
static inline int labelled_pair_order(const void *left, const void *right) {
    const akin_labelled_pair *x = left, *y = right;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}
