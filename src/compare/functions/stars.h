/* Joins alike things into classes without chains: each member of a class is alike to its centre. */
#pragma once
#include "represent/cohort/method.h"

#include <stdlib.h>

typedef struct {
    uint32_t item;
    float score; /* With the centre. */
    uint32_t is_centre;
} ray;

/* Stars, one after another. Each has its centre first. */
typedef LIST(ray) ray_list;

typedef struct {
    size_t count;               /* Of items. */
    const set_pair_list *pairs; /* Scored, and ordered by a, then b. */
    float threshold;
    float (*score)(void *context, uint32_t a, uint32_t b); /* For any other pair. */
    void *context;
} star_rules;

/* In a list that is ordered by a, then b; or NULL. */
static inline const set_pair *pair_among(const set_pair_list *pairs, uint32_t a, uint32_t b) {
    set_pair key = {MIN(a, b), MAX(a, b), 0};
    return pairs->count ? bsearch(&key, pairs->at, pairs->count, sizeof key, set_pair_order) : NULL;
}

/* Adds the stars. Each item that has a pair at the threshold is in one. One that fits in none forms
 * another around its best partner, who is then in two. */
void stars_form(ray_list *out, const star_rules *rules);

/* The memory that it takes for each item. */
enum { STAR_BYTES = 48 };
