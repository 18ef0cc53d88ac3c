/* Sets the statements of two routines beside each other, and the steps of two statements. */
#pragma once
#include "compare/port/glossary.h"

typedef struct {
    uint32_t of[2]; /* A statement of each routine. One is NONE if the other has no counterpart. */
    float likeness; /* From 0 to 1. */
} row;

#define GOOD_LIKENESS 0.5F

typedef struct {
    const routine *sides[2]; /* Of the first side, then of the second. */
    LIST(row) rows;          /* Every statement once, in order. */
    bool is_partial;         /* The routines differ over too long a stretch to align it. */
} alignment;

/* The caller frees `.rows.at`. */
alignment align_routines(const glossary *g, const routine *a, const routine *b);

/* From 0 to 1: how much of one routine has a counterpart, and how good a one. */
float aligned_share(const alignment *aligned, bool side);

/* From 0 to 1, for a statement of each side. */
float statement_likeness(const glossary *g, const step *a, const step *b);

/* For each step of `a` and its operands, the place of its partner from `b` on, or DIFF_NONE.
 * Partners are of one kind. The caller frees the result. */
uint32_t *align_steps(const step *a, const step *b);

/* Adds a link for each two names that stand in one place. */
void hear_alignment(testimony *out, const alignment *aligned);
