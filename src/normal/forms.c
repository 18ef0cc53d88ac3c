/* One way to write each branch and block, and no statement that can never run. */
#include "normal/passes.h"

typedef struct {
    normal_tree *tree;
    bool trust_numbers;
} unifier;

static node *only_child(const node *n) { return n->child && !n->child->next ? n->child : NULL; }

static bool has_effect(const node *n) {
    if (n->kind == NODE_CALL || n->kind == NODE_ASSIGN) return true;
    for (const node *c = n->child; c; c = c->next)
        if (has_effect(c)) return true;
    return false;
}

/* Of a test and its opposite, exactly one is negative. `&&` and `||` go by most of their operands.
 */
static bool is_negative(const node *test) {
    uint32_t op = test->label;
    if (test->kind != NODE_BINARY) return node_is(test, NODE_UNARY, '!');
    if (op != OP_AND && op != OP_OR) return op == OP_UNEQUAL || op == OP_AT_MOST;
    int votes = 0;
    for (const node *c = test->child; c; c = c->next) votes += is_negative(c) ? 1 : -1;
    return votes ? votes > 0 : op == OP_OR;
}

/* `if (c) x = a; else x = b;` is `x = c ? a : b`. */
static void join_assignments(node *branch, node *then, node *otherwise) {
    node *a = only_child(then), *b = only_child(otherwise);
    if (!a || !b || a->kind != NODE_ASSIGN || !node_is(b, NODE_ASSIGN, a->label)) return;
    if (!same_value(a->child, b->child)) return;
    node *target = a->child;
    uint32_t op = a->label;
    then->child = target->next;
    otherwise->child = b->child->next;
    set_shape(then);
    set_shape(otherwise);
    node_replace(a, branch);
    set_shape(a);
    target->next = a;
    node_replace(branch, &(node){NODE_ASSIGN, .label = op, .token = a->token, .child = target});
}

static void unify_branch(normal_tree *tree, node *n) {
    node *test = n->child, *then = test->next, *otherwise = then->next;
    if (node_is(test, NODE_WORD, LABEL_TRUE)) {
        node_replace(n, then);
    } else if (node_is(test, NODE_WORD, LABEL_FALSE)) {
        node_replace(n, otherwise);
    } else if (!then->child && !otherwise->child) {
        if (!has_effect(test)) node_replace(n, then);
    } else {
        if (otherwise->child && (!then->child || is_negative(test))) {
            negate(tree, test);
            then->next = NULL;
            test->next = otherwise;
            otherwise->next = then;
        }
        join_assignments(n, test->next, test->next->next);
    }
}

/* `return c ? a : b` is `if (c) return a; else return b;`. */
static void split_return(normal_tree *tree, node *n) {
    node *branch = only_child(n);
    if (!branch || branch->kind != NODE_IF) return;
    for (node *side = branch->child->next; side; side = side->next) {
        if (!only_child(side)) continue;
        side->child = node_new(tree->nodes, NODE_JUMP, LABEL_RETURN, side->child, side->child);
        split_return(tree, side->child);
        set_shape(side->child);
        set_shape(side);
    }
    node_replace(n, branch);
}

static bool says_nothing(const node *n) {
    if (n->kind == NODE_DECLARE) return !n->child->next && n->child->kind == NODE_NAME;
    return node_is(n, NODE_ASSIGN, 0) && same_value(n->child, n->child->next);
}

/* The body of `do ... while (false)` runs once, and that of `while (false)` never. */
static void unify_loop(node *n) {
    node *test = n->child, *body = test->next;
    if (!node_is(test, NODE_WORD, LABEL_FALSE)) return;
    if (body->child && test->token < body->child->token) body->child = NULL;
    node_replace(n, body);
}

/* Names are resolved, so an inner block is only a run of statements. */
static void unify_block(node *block) {
    for (node **link = &block->child, *n; (n = *link);) {
        if (says_nothing(n)) {
            *link = n->next;
        } else if (n->kind == NODE_BLOCK) {
            *link = node_join(n->child, n->next);
        } else {
            link = &n->next;
        }
    }
}

static void unify(const unifier *u, node *n) {
    /* A function's parameters stay as they are. */
    for (node *c = n->kind == NODE_FUNCTION ? n->child->next : n->child; c; c = c->next)
        unify(u, c);
    if (holds_statements(n)) unify_block(n);
    if (n->kind == NODE_IF) unify_branch(u->tree, n);
    if (n->kind == NODE_LOOP) unify_loop(n);
    if (node_is(n, NODE_JUMP, LABEL_RETURN)) split_return(u->tree, n);
    unify_expression(u->tree, n, u->trust_numbers);
}

void unify_forms(normal_tree *tree, bool trust_numbers) {
    unify(&(unifier){tree, trust_numbers}, tree->root);
}
