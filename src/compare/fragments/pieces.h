/* Cuts an alignment into the pairs of fragments that are worth reporting. */
#pragma once
#include "compare/fragments/weights.h"

typedef struct {
    stretch sides[2];
    akin_quiet_rule rule; /* What keeps it from being a finding, if anything. */
} piece;

/* What one thread reuses from alignment to alignment. All zeros is a new one. */
typedef struct {
    LIST(piece) pieces;
    LIST(struct choice) choices;
    LIST(struct opening) openings;
    scales scales;
} cutter;

/* Replaces `c->pieces`. */
void cut_pieces(cutter *c, const alignment *a, const source_set *sources, twin_test twins);
void cutter_free(cutter *c);
