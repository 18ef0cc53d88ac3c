/* The suffix automaton of many strings of tokens. A state stands for the substrings that end in the
 * same places, and here for the longest of them. */
#pragma once
#include "base/list.h"

#include <stdint.h>

typedef struct {
    uint32_t length;
    uint32_t suffix; /* The state of its longest suffix that is in another state. */
    uint32_t prefix; /* The state that lacks its last token. */
    uint32_t edges;  /* Its latest edge, or 0. */
} automaton_state;

typedef struct {
    uint32_t from, token, to;
    uint32_t earlier; /* The same state's edge before it, or 0. */
} automaton_edge;

/* State 0 is the empty string. */
typedef struct {
    LIST(automaton_state) states;
    LIST(automaton_edge) edges;
    uint32_t *slots; /* A hash table of the edges. */
    size_t mask;
} automaton;

/* It takes at most `tokens` calls of automaton_extend. */
automaton automaton_new(size_t tokens);
/* Adds a token to the string of state `last`, and returns the state of the longer string. */
uint32_t automaton_extend(automaton *a, uint32_t last, uint32_t token);
/* Frees all but the states. */
void automaton_finish(automaton *a);
