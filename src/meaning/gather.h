/* Moves each program towards those that likely do the same, so that what they agree on remains and
 * each author's ways fall out. */
#pragma once
#include "meaning/space.h"

typedef struct {
    const space *points;      /* Borrowed, */
    const uint8_t *languages; /* and so are these. */
    float *nearest; /* For each point: the cosine of its nearest but for copies, before the move. */
    float nearness, loners; /* The means of that, and of loneliness_of it. */
    float kinship;          /* See kinship.h. */
    space moved;
    set_pair_list edges; /* Near pairs, ordered by a, then b, with their cosines after the move. */
    size_t crowd;        /* How many others a typical program has that do the same. */
} gathering;

/* From 0 to 1. A crowd draws in even a point that is near none of it. */
static inline float loneliness_of(float nearest) { return CLAMP((0.5F - nearest) / 0.15F, 0, 1); }

/* `languages` has a number below language_source_count for each point. */
gathering gather(const space *points, const uint8_t *languages, const akin_options *options);
void gathering_clear(gathering *g);
