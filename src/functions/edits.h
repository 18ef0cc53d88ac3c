/* Is one function a copy of another, perhaps renamed and edited? */
#pragma once
#include "functions/outline.h"

/* Holds what one thread reuses from pair to pair. */
typedef struct aligner aligner;

aligner *aligner_new(void);
void aligner_free(aligner *al);

typedef struct {
    /* Shares, from 0 to 1. */
    float shared;    /* What the two have in common, under one renaming. */
    float changed;   /* The part of that which lies in statements that were changed. */
    float agreement; /* Of the calls, members and literals in the rest, those that are the same. */
    /* The tokens of the rest: in the first statement of each shape, and in the others. */
    float distinct, repeated;
} overlap_of_bodies;

/* Quickest if the pairs with one `a` come in a row. */
overlap_of_bodies align_bodies(aligner *al, body a, body b);

/* How many different calls, members, types and constants are in both of the latest two bodies. */
uint32_t count_shared_names(aligner *al);
