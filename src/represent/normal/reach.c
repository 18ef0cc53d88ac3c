/* Drops the functions that a program never calls: padding, and the unused part of a template.
 *
 * A call reaches every function of its name. A class's implicit functions are reached with any of
 * its members. Code that starts nowhere is a library, and stays whole. So does code whose start
 * reads no input and reaches less than half of it: that start only tries the library out. */
#include "base/list.h"
#include "represent/normal/passes.h"

/* What is reached along with a symbol: a function, or another symbol. */
typedef struct dependent {
    node *function;
    symbol *symbol;
    struct dependent *next;
} dependent;

typedef struct {
    pool *nodes;
    LIST(dependent) waiting;
    int reached_nodes;
} search;

static bool is_callable(const node *n, const node *parent) {
    return n->kind == NODE_FUNCTION && n->symbol && holds_statements(parent);
}

static void depend(search *s, symbol *on, dependent what) {
    dependent *d = pool_take(s->nodes, sizeof *d);
    *d = what;
    d->next = on->dependents;
    on->dependents = d;
}

static void find_dependents(search *s, const node *parent) {
    symbol *owner = parent->kind == NODE_CLASS ? parent->symbol : NULL;
    for (node *n = parent->child; n; n = n->next) {
        symbol *member = is_store(n) ? n->child->symbol : n->symbol;
        if (owner && member) depend(s, member, (dependent){.symbol = owner});
        if (is_callable(n, parent)) {
            g_assert(n->symbol);
            dependent function = {.function = n};
            bool implicit = n->flags & NODE_IMPLICIT;
            if (n->flags & NODE_ENTRY || (implicit && !owner)) *list_push(&s->waiting) = function;
            depend(s, implicit && owner ? owner : n->symbol, function);
        }
        find_dependents(s, n);
    }
}

static void reach_from(search *s, const node *parent) {
    for (const node *n = parent->child; n; n = n->next) {
        if (is_callable(n, parent)) continue;
        if (n->symbol && !n->symbol->reached && n->kind != NODE_CLASS)
            *list_push(&s->waiting) = (dependent){.symbol = n->symbol};
        s->reached_nodes++;
        reach_from(s, n);
    }
}

static void sweep(node *parent) {
    for (node **link = &parent->child, *n; (n = *link);) {
        if (is_callable(n, parent) && !(n->flags & NODE_REACHED)) {
            *link = n->next;
        } else {
            sweep(n);
            link = &n->next;
        }
    }
}

void drop_unreached(normal_tree *tree) {
    search s = {.nodes = tree->nodes};
    find_dependents(&s, tree->root);
    size_t starts = 0;
    for (size_t i = 0; i < s.waiting.count; i++)
        starts += (s.waiting.at[i].function->flags & NODE_ENTRY) != 0;
    /* In C, a call outside any function is a header's macro. */
    for (const node *n = tree->root->child; n && !tree->lang->has_macros; n = n->next)
        starts += n->kind == NODE_CALL || n->kind == NODE_IF || n->kind == NODE_LOOP ||
                  n->kind == NODE_EACH;
    if (starts) reach_from(&s, tree->root);
    bool reads_input = false;
    while (starts && s.waiting.count) {
        dependent next = s.waiting.at[--s.waiting.count];
        if (next.function && !(next.function->flags & NODE_REACHED)) {
            next.function->flags |= NODE_REACHED;
            *list_push(&s.waiting) = (dependent){.symbol = next.function->symbol};
            reach_from(&s, next.function);
        } else if (next.symbol && !next.symbol->reached) {
            next.symbol->reached = true;
            reads_input |= language_word(tree->lang, next.symbol->spelling).flags & WORD_INPUT;
            for (const dependent *d = next.symbol->dependents; d; d = d->next)
                *list_push(&s.waiting) = *d;
        }
    }
    if (reads_input || node_fits(tree->root, 2 * s.reached_nodes)) sweep(tree->root);
    g_free(s.waiting.at);
}
