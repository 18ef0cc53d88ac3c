/* How many short functions of a tree hold each statement. One that many hold is an idiom. */
#pragma once
#include "compare/functions/outline.h"

typedef LIST(uint32_t) wording_list;

/* In tokens of a body. */
enum { LONGEST_IDIOM = 120 };

/* Adds a count, and so many wordings: the different ones of a body that is short. */
void idioms_list(wording_list *out, outline *scratch, body b);

/* Statements that share a slot count together, which is rare. g_free releases it. */
typedef struct {
    unsigned shift;
    uint8_t holders[];
} idioms;

/* Both are for so many short bodies. */
size_t idioms_size(size_t bodies);
idioms *idioms_new(size_t bodies);
/* Takes one body, as idioms_list has it. */
void idioms_count(idioms *known, const uint32_t *listed);
bool is_idiom(const idioms *known, statement s);
