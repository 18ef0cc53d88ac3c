/* How many hold each window of tokens or steps, over any number of programs. */
#pragma once
#include "represent/cohort/cohort.h"

typedef struct {
    uint32_t submission, holder;
} held_program;

typedef LIST(held_program) holding_list;
typedef LIST(uint32_t) key_list;
typedef struct spread spread;

/* One holder's programs must be adjacent. `add_more`, unless NULL, adds other keys of a program;
 * none may be 0. Only keys with `least` holders are kept. If the work fails, none is. */
spread *spread_new(const cohort *c, const holding_list *programs,
                   void (*add_more)(key_list *keys, const program *p), uint32_t least,
                   const akin_options *options);
void spread_free(spread *s);

/* 0 for a key that was not kept. */
uint32_t spread_of(const spread *s, uint32_t key);
