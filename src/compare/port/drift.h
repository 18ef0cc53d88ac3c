/* Where the two routines of a pair differ in ways that their languages do not explain. */
#pragma once
#include "compare/port/align.h"

typedef struct {
    const source *source;
    uint32_t start, end; /* What differs; empty on the side that lacks it. */
    char symbol[4];      /* An operator, which the code may spell in another way or not at all. */
} drift_place;

typedef struct {
    akin_difference_kind kind;
    drift_place sides[2];
} drift;

typedef LIST(drift) drift_list;

/* Whether the two are written so differently that no single difference means anything. */
bool is_reworked(const alignment *aligned);

/* The caller frees `.at`. */
drift_list find_differences(const glossary *g, const alignment *aligned);
