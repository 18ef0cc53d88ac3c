/* The nearest that each of some points has been offered so far. */
#pragma once
#include "compare/meaning/space.h"

#define NO_POINT UINT32_MAX

typedef struct {
    uint32_t index; /* NO_POINT in a place that is free. */
    float cosine;
} neighbour;

typedef struct {
    const point *queries;
    size_t count, size; /* How many there are, and how many places each has. */
    /* If not NO_POINT, the queries are among the offered from this index on, and none takes itself
     * or, with `kinds` for all the offered, one of its own kind. */
    uint32_t first;
    const uint8_t *kinds;
    neighbour *places;  /* For each query, a heap with the farthest on top. */
    uint32_t *earliest; /* For each query, the first that it ever took, or NO_POINT. */
} shortlists;

/* They take only cosines above `least`. Of equals, the earlier stays. */
shortlists shortlists_new(const point *queries, size_t count, size_t size, float least);
void shortlists_clear(shortlists *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shortlists, shortlists_clear)

/* Offers `others`, which have the indices of `range`, to the queries in `takers`, or else to the
 * first `count`. */
void shortlists_offer(const shortlists *s, const uint32_t *takers, size_t count,
                      const point *others, point_range range);
