/* Which routine is which, one to one. */
#pragma once
#include "compare/port/glossary.h"

typedef struct {
    uint32_t *partners;     /* By routine, or NONE. Even a poor one is given, if it is free. */
    float *scores;          /* By routine: from 0 to 1, and the same for its partner. */
    testimony *testimonies; /* By routine of the first side. */
    glossary glossary;
} pairing;

pairing pair_routines(const trees *t, const akin_options *options);
void pairing_clear(pairing *p);
