/* Lines up the statements around two seeds, across small gaps. */
#pragma once
#include "represent/source/source.h"

/* Statements of the same shape on both sides, or a gap. It ends where the next step starts. */
typedef struct {
    uint32_t at[2]; /* Its first token on each side. */
    bool is_gap;
} step;

typedef struct {
    const source *sides[2];
    uint32_t sources[2];
    LIST(step) steps; /* The last one is empty, and only says where the others end. */
    uint32_t matched; /* Tokens on one side, without the gaps. */
} alignment;

/* Replaces the steps of `out`. The two sides never overlap. */
void align(alignment *out, const source_set *sources, const uint32_t in[2], const uint32_t at[2]);

static inline stretch alignment_side(const alignment *a, int side, size_t first, size_t end) {
    return (stretch){a->sources[side], a->steps.at[first].at[side], a->steps.at[end].at[side]};
}
