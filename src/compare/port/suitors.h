/* For each routine, the few on the other side that suit it best, given the pairs so far. */
#pragma once
#include "compare/port/pairing.h"
#include "compare/port/views.h"

enum { MOST_SUITORS = 8 };

typedef struct {
    uint32_t other;
    float content;  /* How alike the two are by themselves. */
    float evidence; /* That, and what their names and places say. */
} suitor;

typedef struct {
    suitor at[MOST_SUITORS]; /* Best first. */
    uint32_t count;
} suitors;

/* Weighs each routine's `lists` anew, together with those that the pairs so far suggest. Empty
 * lists are first filled by content. */
void find_suitors(suitors *lists, const views *v, const pairing *so_far, bool is_first,
                  const akin_options *options);
