/* A seed is a statement with the few tokens after it. Copies have seeds of the same shape. */
#pragma once
#include "compare/fragments/reported.h"
#include "compare/fragments/turns.h"

/* A seed that is not reported and whose shape is not unique, and another to compare it with. */
typedef struct {
    uint32_t turn, token;
    uint32_t other; /* A source, or NO_SOURCE if none is worth it. */
    uint32_t other_token : 31;
    bool is_weak : 1; /* The two are spelled differently, and their shape is common. */
} lead;

#define NO_SOURCE UINT32_MAX

typedef LIST(lead) lead_list;

/* In tokens. */
uint32_t seed_length(const shelf *from);

/* NULL if the work has failed. Each of its tasks has a part of leads for each task of turns, in
 * which those of one seed lie together. */
stage *leads_find(const shelf *from, const turn_order *turns, const reported_code *reported);
/* The most leads that one task of turns has. */
size_t leads_most(const stage *leads, const turn_order *turns);
