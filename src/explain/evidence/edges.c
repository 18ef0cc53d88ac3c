/* A run of equal tokens starts and ends anywhere. A statement at its edge is taken whole if most of
 * it is in the run, and else left out, on both sides alike. One that is too long for either stays
 * cut, as a match should claim no more than it has, and lose little. */
#include "explain/evidence/edges.h"

enum { LONGEST_ADDITION = 12, LONGEST_LOSS = 24 };

/* The statement that an end of a span cuts. */
typedef struct {
    uint32_t inside, outside; /* Its tokens. */
    uint32_t whole, without;  /* That end with all of it, and with none. */
    bool can_grow;
} edge;

static bool is_counted(const side_layout *side, uint32_t i) {
    const program_token *t = &side->program->tokens.at[i];
    return token_counts(t) && !t->is_brace;
}

static void add_outside(edge *e, const side_layout *side, uint32_t i) {
    if (!is_counted(side, i)) return;
    e->can_grow &= !side->taken[i] && ++e->outside <= LONGEST_ADDITION;
    e->whole = i;
}

static edge first_edge(const side_layout *side, token_span span) {
    edge e = {.whole = span.first, .without = span.first, .can_grow = true};
    if (side->starts[span.first]) return e;
    uint32_t low = side->program->file_tokens[program_file_of(side->program, span.first)];
    for (uint32_t i = span.first; i > low && !side->starts[i] && e.can_grow;)
        add_outside(&e, side, --i);
    if (!e.outside && e.can_grow) return e;
    for (; e.without <= span.last && !side->starts[e.without]; e.without++)
        e.inside += is_counted(side, e.without);
    return e;
}

static edge last_edge(const side_layout *side, token_span span) {
    edge e = {.whole = span.last, .without = span.last, .can_grow = true};
    uint32_t high = side->program->file_tokens[program_file_of(side->program, span.last) + 1];
    for (uint32_t i = span.last + 1; i < high && !side->starts[i] && e.can_grow; i++)
        add_outside(&e, side, i);
    if (!e.outside && e.can_grow) return e;
    for (bool done = false; !done; e.without--) {
        e.inside += is_counted(side, e.without);
        done = e.without == span.first || side->starts[e.without];
    }
    return e;
}

static bool fit_end(passage *p, const side_layout sides[2], bool is_last) {
    edge e[2];
    for (int s = 0; s < 2; s++) e[s] = (is_last ? last_edge : first_edge)(&sides[s], p->side[s]);
    bool grows =
        e[0].can_grow && e[1].can_grow && e[0].inside + e[1].inside >= e[0].outside + e[1].outside;
    if (!grows && MAX(e[0].inside, e[1].inside) > LONGEST_LOSS) return true;
    for (int s = 0; s < 2; s++) {
        token_span *span = &p->side[s];
        *(is_last ? &span->last : &span->first) = grows ? e[s].whole : e[s].without;
        if (span->first >= span->last + 1) return false;
    }
    return true;
}

bool fit_to_statements(passage *p, const side_layout sides[2]) {
    return fit_end(p, sides, false) && fit_end(p, sides, true);
}
