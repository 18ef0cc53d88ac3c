#include "compare/methods/uaem/automaton.h"

#include "base/label.h"

/* There are at most three edges a token, so the table is never more than three quarters full. */
automaton automaton_new(size_t tokens) {
    automaton a = {.mask = ((size_t)4 << g_bit_storage(tokens)) - 1};
    a.slots = g_new0(uint32_t, a.mask + 1);
    *list_push(&a.states) = (automaton_state){0};
    *list_push(&a.edges) = (automaton_edge){0};
    return a;
}

void automaton_finish(automaton *a) {
    g_clear_pointer(&a->edges.at, g_free);
    g_clear_pointer(&a->slots, g_free);
}

/* It holds 0 if there is no such edge. */
static uint32_t *slot_of(const automaton *a, uint32_t from, uint32_t token) {
    for (size_t slot = mix(0, (uint64_t)from << 32 | token);; slot++) {
        uint32_t *found = &a->slots[slot & a->mask];
        const automaton_edge *e = &a->edges.at[*found];
        if (!*found || (e->from == from && e->token == token)) return found;
    }
}

static void add_edge(automaton *a, uint32_t *slot, uint32_t from, uint32_t token, uint32_t to) {
    uint32_t earlier = a->states.at[from].edges;
    *slot = a->states.at[from].edges = a->edges.count;
    *list_push(&a->edges) = (automaton_edge){from, token, to, earlier};
}

static uint32_t add_state(automaton *a, uint32_t prefix, uint32_t suffix) {
    automaton_state made = {a->states.at[prefix].length + 1, suffix, prefix, 0};
    *list_push(&a->states) = made;
    return a->states.count - 1;
}

/* The state whose longest string the edge spells, which is split off its target if need be. */
static uint32_t follow_exactly(automaton *a, automaton_edge edge) {
    if (a->states.at[edge.to].prefix == edge.from) return edge.to;
    uint32_t clone = add_state(a, edge.from, a->states.at[edge.to].suffix);
    a->states.at[edge.to].suffix = clone;
    for (uint32_t i = a->states.at[edge.to].edges; i; i = a->edges.at[i].earlier) {
        automaton_edge e = a->edges.at[i];
        add_edge(a, slot_of(a, clone, e.token), clone, e.token, e.to);
    }
    for (uint32_t s = edge.from;; s = a->states.at[s].suffix) {
        automaton_edge *e = &a->edges.at[*slot_of(a, s, edge.token)];
        if (e->to != edge.to) return clone;
        e->to = clone;
    }
}

uint32_t automaton_extend(automaton *a, uint32_t last, uint32_t token) {
    uint32_t *slot = slot_of(a, last, token);
    if (*slot) return follow_exactly(a, a->edges.at[*slot]);
    uint32_t made = add_state(a, last, 0);
    for (uint32_t s = last; !*slot; slot = slot_of(a, s, token)) {
        add_edge(a, slot, s, token, made);
        if (!s) return made;
        s = a->states.at[s].suffix;
    }
    uint32_t suffix = follow_exactly(a, a->edges.at[*slot]);
    a->states.at[made].suffix = suffix;
    return made;
}
