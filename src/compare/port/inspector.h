/* What the searches for drift share. */
#pragma once
#include "compare/port/drift.h"
#include "syntax/tree.h"

typedef struct {
    const glossary *glossary;
    const trees *trees;
    const alignment *aligned;
    GHashTable *surplus; /* From a step, as both sides spell it, to the first side's lead. */
    int spare_tests;     /* How many more things the first side tests. */
    bool is_one_language;
    drift_list found;
} inspector;

/* How many more of such steps this side's routine has than the other. */
int surplus_of(const inspector *in, const step *s, bool side);

/* Whether the statements before and after these rows correspond well. */
bool is_framed(const inspector *in, const row *first, const row *end);

/* values.c: a row whose two statements differ in one place. */
void inspect_values(inspector *in, const row *r);
/* numbers.c: for a row that has no note, and after all others for the routines as wholes. */
void inspect_numbers_of(inspector *in, const row *r);
void inspect_numbers(inspector *in);
/* gaps.c: a run of rows that have one statement each. */
void inspect_gap(inspector *in, const row *first, const row *end);
/* Whether a test is one that only some languages need: for null, or of a type. */
bool is_formality(const inspector *in, const step *test);

static inline const statement *statement_in(const inspector *in, const row *r, bool side) {
    return &in->aligned->sides[side]->statements.at[r->of[side]];
}

static inline const step *step_in(const inspector *in, const row *r, bool side) {
    return steps_of(in->aligned->sides[side], r->of[side]);
}

/* From the first to the last token of a step and its operands. */
drift_place place_of_whole(const inspector *in, const step *s, bool side);
/* A number, or the definition of a name that stands for one. */
drift_place place_of_number(const inspector *in, const step *s, bool side);
/* At the start of this side's statement in `r`, or of its routine if `r` is NULL. */
drift_place place_of_lack(const inspector *in, const row *r, bool side);
