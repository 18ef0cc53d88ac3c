#pragma once
#include "base/order.h"

#include <akin/akin.h>
#include <glib.h>

/* The order of akin_labels: by a, then b. For qsort and bsearch. */
static inline int labelled_pair_order(const void *left, const void *right) {
    const akin_labelled_pair *x = left, *y = right;
    return ORDER(x->a, y->a) ?: ORDER(x->b, y->b);
}

/* The names by which a file of pairs may call each submission. The caller frees the result. */
GHashTable *index_names(const akin_collection *collection);
/* Negative if the name is unknown or ambiguous. */
int place_in_index(GHashTable *places, const char *name);
