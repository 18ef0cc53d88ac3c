/* Takes out the variables that add nothing: constants, second names, and temporaries that are
 * read once. */
#include "represent/normal/passes.h"

enum { LARGEST_TEMPORARY = 64, LARGEST_CONSTANT = 4 };

static bool is_constant(const node *n) {
    if (n->kind == NODE_NAME) return !n->symbol->own;
    bool arithmetic = n->kind == NODE_UNARY || n->kind == NODE_BINARY;
    if (!arithmetic && !node_is_literal(n) && n->kind != NODE_WORD) return false;
    for (const node *c = n->child; c; c = c->next)
        if (!is_constant(c)) return false;
    return true;
}

/* As `s[i]`. Its names are not such elements in turn, so its copies cannot multiply. */
static bool is_plain_element(const node *n) {
    if (n->kind != NODE_INDEX || !node_fits(n, LARGEST_CONSTANT)) return false;
    for (const node *c = n->child; c; c = c->next) {
        const node *own = c->kind == NODE_NAME && c->symbol->writes == 1 && !c->symbol->pinned
                              ? c->symbol->store->child->next
                              : NULL;
        if (c->child || c->kind == NODE_CALL) return false;
        if (own && (own->kind == NODE_INDEX || own->kind == NODE_NAME)) return false;
    }
    return true;
}

/* What may stand in for a read of `s`, or NULL. */
static node *value_for(const symbol *s) {
    if (s->writes != 1 || s->pinned || s->busy) return NULL;
    node *value = s->store->child->next;
    if (!value) return NULL;
    if (node_fits(value, LARGEST_CONSTANT) && is_constant(value)) return value;
    if (s->writer && s->writer != s->reader) return NULL;
    if (value->kind == NODE_NAME && value->symbol->writes <= 1) return value;
    if (node_is(value, NODE_UNARY, '&') && value->child->kind == NODE_NAME) return value;
    if (is_plain_element(value)) return value;
    return s->reads == 1 && node_fits(value, LARGEST_TEMPORARY) ? value : NULL;
}

static void count_copy(const node *n) {
    if (n->kind == NODE_NAME) n->symbol->reads++;
    for (const node *c = n->child; c; c = c->next) count_copy(c);
}

static void replace_read(pool *nodes, node *read, node *value) {
    symbol *s = read->symbol;
    uint32_t token = read->token;
    node_replace(read, s->reads > 1 ? node_copy(nodes, value) : value);
    if (s->reads > 1) count_copy(read);
    if (!read->child) read->token = token;
    if (--s->reads) return;
    s->store->kind = NODE_DECLARE; /* With no value, it is as good as gone. */
    s->store->child->next = NULL;
}

static bool inline_reads(pool *nodes, node *n, bool is_statement, int depth);

/* No read of `s` is replaced within its own value. */
static bool inline_within(pool *nodes, symbol *s, node *value, int depth) {
    bool was_busy = s->busy;
    s->busy = true;
    bool changed = value && inline_reads(nodes, value, false, depth + 1);
    s->busy = was_busy;
    return changed;
}

static bool inline_reads(pool *nodes, node *n, bool is_statement, int depth) {
    if (depth > 2 * TREE_DEPTH) return false;
    if (is_statement && is_store(n))
        return inline_within(nodes, n->child->symbol, n->child->next, depth);
    node *value = n->kind == NODE_NAME ? value_for(n->symbol) : NULL;
    if (value) {
        symbol *s = n->symbol;
        replace_read(nodes, n, value);
        inline_within(nodes, s, n, depth);
        return true;
    }
    bool changed = false;
    for (node *c = n->child; c; c = c->next)
        changed |= inline_reads(nodes, c, holds_statements(n), depth + 1);
    return changed;
}

bool inline_temporaries(normal_tree *tree) {
    return inline_reads(tree->nodes, tree->root, false, 0);
}
