/* Counts each symbol's reads, writes and definitions. */
#include "represent/normal/passes.h"

static void count(node *n, const node *function, bool is_statement);

static void pin(const node *n) {
    if (n->kind == NODE_NAME) n->symbol->pinned = true;
    if (n->kind != NODE_OTHER && n->kind != NODE_DECLARE) return;
    for (const node *c = n->child; c; c = c->next) pin(c);
}

static void count_store(node *store, const node *function) {
    symbol *s = store->child->symbol;
    node *value = store->child->next;
    if (!value) return;
    s->writes += store->label ? 2 : 1; /* `x += 1` needs a value from before. */
    s->store = store;
    s->writer = function;
    count(value, function, false);
}

static void count(node *n, const node *function, bool is_statement) {
    if (is_statement && is_store(n)) {
        count_store(n, function);
        return;
    }
    if (n->kind == NODE_FUNCTION) {
        function = n;
        for (const node *parameter = n->child->child; parameter; parameter = parameter->next)
            if (parameter->child) pin(parameter->child);
        if (n->symbol) n->symbol->function_count++;
        if (n->symbol) n->symbol->function = n;
    } else if (n->symbol && n->kind != NODE_CLASS) {
        n->symbol->reads++;
        n->symbol->reader = function;
        n->symbol->pinned |= n->kind != NODE_NAME;
    }
    bool takes_address = node_is(n, NODE_UNARY, '&');
    if (n->kind == NODE_ASSIGN || n->kind == NODE_DECLARE || takes_address) pin(n->child);
    if (is_store(n)) n->child->symbol->writes++;
    if (node_is(n, NODE_BINARY, OP_SHIFT_RIGHT)) pin(n->child->next); /* As in `cin >> n`. */
    for (node *c = n->child; c; c = c->next) count(c, function, holds_statements(n));
}

void count_uses(normal_tree *tree) {
    for (symbol *s = tree->symbols; s; s = s->next) {
        s->reads = s->writes = s->function_count = 0;
        s->pinned = false;
    }
    count(tree->root, NULL, false);
}
