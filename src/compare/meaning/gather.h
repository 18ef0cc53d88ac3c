/* Moves each program towards those that likely do the same, so that what they agree on remains and
 * each author's ways fall out. */
#pragma once
#include "compare/meaning/nearest.h"
#include "compare/meaning/signature.h"

enum { SMALL_COLLECTION = 2500 }; /* Of different programs. With more, it is large. */

#define CROWDED 0.75F /* After the first moves, points this near are of one crowd. */

/* Of one point. */
typedef struct {
    float nearest; /* Before the move: the cosine of its nearest but for copies, */
    float level;   /* and that of its tenth nearest. */
    float crowd;   /* How many of those that it is tied to are of its crowd. */
} surroundings;

/* Its points are numbered as the cells have them. */
typedef struct {
    cells cells;                 /* The points before the move. */
    uint8_t *languages;          /* Below 255. */
    logic_signature *signatures; /* Only in a large collection. */

    /* What `gather` makes of those. */
    space moved;
    stage *ties; /* Each block's links: of each point with its nearest, both ways. */
    surroundings *places;
    float nearness, loners; /* The means of their `nearest`, and of loneliness_of it. */
    float kinship;          /* See kinship.h. */
    size_t crowd;           /* How many others a typical program has that do the same. */
} gathering;

/* From 0 to 1. A crowd draws in even a point that is near none of it. */
static inline float loneliness_of(float nearest) { return CLAMP((0.5F - nearest) / 0.15F, 0, 1); }

/* False if the work has failed. Either way the caller clears it, which frees all its fields. */
bool gather(gathering *g, const akin_options *options);
void gathering_clear(gathering *g);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gathering, gathering_clear)
