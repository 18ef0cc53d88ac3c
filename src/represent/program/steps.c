/* Writes the normal form out in a row. Blocks, classes, parameters and `else` leave no step, so it
 * makes no difference how statements are wrapped. */
#include "represent/program/steps.h"

static bool is_starter_code(const node *n, const program *p) {
    if (!p->tokens.at[n->token].in_base && !n->child && n->kind != NODE_BLOCK) return false;
    for (const node *c = n->child; c; c = c->next)
        if (!is_starter_code(c, p)) return false;
    return true;
}

void drop_starter_code(node *block, const program *p) {
    for (node **link = &block->child, *n; (n = *link);) {
        if (holds_statements(block) && is_starter_code(n, p)) {
            *link = n->next;
        } else {
            drop_starter_code(n, p);
            link = &n->next;
        }
    }
}

typedef struct {
    program *p;
    uint32_t family;
} writer;

static void write_step(const writer *w, const node *n, bool is_statement, int depth) {
    program_step step = {
        .sign = node_sign(n) + w->family,
        .token = n->token,
        .kind = n->kind == NODE_DECLARE ? NODE_ASSIGN : n->kind,
        .is_statement = is_statement,
        .is_own = node_is_own(n),
    };
    uint32_t place = w->p->steps.count + 1, distance = 0;
    if (step.is_own) {
        if (n->symbol->last_use) distance = place - n->symbol->last_use;
        n->symbol->last_use = place;
    }
    step.last_use = distance <= FARTHEST_USE ? distance : 0;
    *list_push(&w->p->steps) = step;
    w->p->identity = mix(mix(w->p->identity, (uint64_t)distance << 32 | step.sign), depth);
}

static void write_node(const writer *w, const node *n, bool is_statement, int depth) {
    bool wraps = holds_statements(n);
    const node *c = n->kind == NODE_FUNCTION ? n->child->next : n->child;
    if (!wraps && n->kind != NODE_FUNCTION) write_step(w, n, is_statement, depth);
    /* A variable that is set anew might as well be another one. */
    if (node_is(n, NODE_ASSIGN, 0) && c->kind == NODE_NAME) c->symbol->last_use = 0;
    for (; c; c = c->next) write_node(w, c, wraps, depth + 1);
}

void write_steps(program *p, const node *root, uint32_t family) {
    write_node(&(writer){p, family}, root, false, 0);
}
