/* Finds each point's nearest. It is compared with the points of the few cells whose centres are
 * nearest to it, so a neighbour in any other cell is missed, unless the neighbour finds it. */
#pragma once
#include "compare/meaning/cells.h"
#include "compare/meaning/links.h"

typedef struct {
    size_t neighbours;
    /* If not 0, they have a greater cosine than this. The first such point is then linked too,
     * which holds together a crowd that has clumps of more than `neighbours`. */
    float least;
    const uint8_t *kinds; /* If not NULL, they are of another kind. In the cells' order. */
    /* If not NULL, the source's indices are of this space, and the links are too. */
    const space *within;
    bool both_ways; /* Both ends own a link, and not only the lower. */
} search_request;

/* A stage whose tasks end with links_deal. */
stage *find_nearest(const cells *c, search_request request, const akin_options *options);

/* A stage with one part for each block: its ordered links, both ways, of each point with its
 * nearest. */
stage *tie_nearest(const cells *c, size_t neighbours, const uint8_t *kinds,
                   const akin_options *options);

/* A narrower search, for close neighbours, among some points of `request.within`. NULL also if
 * there are none. */
stage *find_nearest_among(const uint32_t *members, size_t count, search_request request,
                          const akin_options *options);
