/* Cuts an alignment into the pairs of fragments that are worth reporting. */
#pragma once
#include "duplicates/align.h"
#include "duplicates/likeness.h"

/* Steps of the alignment, and the rule that keeps them from being a finding, if any. */
typedef struct {
    uint32_t first, end;
    akin_quiet_rule rule;
} piece;

/* What one thread reuses from alignment to alignment. All zeros is a new one. */
typedef struct {
    LIST(piece) pieces; /* From the last to the first. */
    LIST(struct weighed_step) steps;
    LIST(struct opening) openings;
    LIST(uint32_t) seen;
    renaming names;
} cutter;

/* The function class of a token of a source, from 1; or 0. */
typedef struct {
    uint32_t (*at)(const void *context, uint32_t source, uint32_t token);
    const void *context;
} function_classes;

void cut_pieces(cutter *c, const alignment *a, const source_set *sources,
                function_classes reported);
void cutter_free(cutter *c);
