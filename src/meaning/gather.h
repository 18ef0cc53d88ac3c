/* Moves each program towards those that likely do the same, so that what they agree on remains and
 * each author's ways fall out. */
#pragma once
#include "meaning/space.h"

typedef struct {
    const space *points;      /* Borrowed, */
    const uint8_t *languages; /* and so are these. */
    float nearness;           /* The mean cosine of a point and its nearest, before the move. */
    space moved;
    set_pair_list edges; /* Near pairs, ordered by a, then b, with their cosines after the move. */
    size_t crowd;        /* How many others a typical program has that do the same. */
} gathering;

/* `languages` has a number below language_source_count for each point. */
gathering gather(const space *points, const uint8_t *languages, const akin_options *options);
void gathering_clear(gathering *g);
