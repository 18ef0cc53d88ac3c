/* Joins alike things into classes without chains: each member of a class is alike to its centre. */
#pragma once
#include "check/method.h"

typedef struct {
    uint32_t item;
    float score; /* With the centre. */
} ray;

/* Its centre first. */
typedef LIST(ray) star;
typedef LIST(star) star_list;

typedef struct {
    size_t count;               /* Of items. */
    const set_pair_list *pairs; /* Scored, and ordered by a, then b. */
    float threshold;
    float (*score)(void *context, uint32_t a, uint32_t b); /* For any other pair. */
    void *context;
} star_rules;

/* Each item that has a pair at the threshold is in a star. One that fits in none forms another
 * around its best partner, who is then in two. */
star_list stars_form(const star_rules *rules);
void stars_free(star_list *stars);
