/* Is one function a copy of another, perhaps renamed and edited? */
#pragma once
#include "compare/functions/idioms.h"

/* Holds what one thread reuses from pair to pair. */
typedef struct aligner aligner;

aligner *aligner_new(void);
void aligner_free(aligner *al);

typedef struct {
    float shared;     /* From 0 to 1: what the two have in common, under one renaming. */
    float changed;    /* The part of that which lies in statements that were changed. */
    float of_smaller; /* How much of the smaller one is in paired statements. */
    /* The rest is about the paired statements. Tokens: in the first of each shape, and in others.
     */
    float distinct, repeated;
    uint32_t names, other_names; /* Calls, members, types and constants, and those that differ. */
    uint32_t other_literals;
} overlap_of_bodies;

/* Quickest if the pairs with one `a` come in a row. */
overlap_of_bodies align_bodies(aligner *al, body a, body b);

/* How many different calls, members, types and constants are in both of the latest two bodies. */
uint32_t count_shared_names(aligner *al);

/* Whether the latest two bodies have a statement with one wording that is no idiom. */
bool share_more_than_idioms(const aligner *al, const idioms *known);
