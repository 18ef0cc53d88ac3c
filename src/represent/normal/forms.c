/* One way to write each branch and block, and no statement that can never run. */
#include "represent/normal/passes.h"

typedef struct {
    normal_tree *tree;
    bool trust_numbers;
} unifier;

static node *only_child(const node *n) { return n->child && !n->child->next ? n->child : NULL; }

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

/* `if (a) if (b) x;` is `if (a && b) x;`. */
static void join_tests(normal_tree *tree, node *n) {
    node *test = n->child, *inner = only_child(test->next);
    if (!inner || inner->kind != NODE_IF) return;
    node *second = inner->child, *sides = second->next;
    if (test->next->next->child || sides->next->child) return;
    test->next = second;
    second->next = NULL;
    n->child = node_new(tree->nodes, NODE_BINARY, OP_AND, test, test);
    n->child->next = sides;
    unify_expression(tree, n->child, false);
}

/* `c ? true : false` is `c`, and `if (c) return true; else return false;` is `return c;`. */
static void drop_truths(normal_tree *tree, node *n) {
    node *test = n->child, *first = only_child(test->next), *a = first;
    const node *b = only_child(test->next->next);
    if (node_is(a, NODE_JUMP, LABEL_RETURN) && node_is(b, NODE_JUMP, LABEL_RETURN)) {
        a = only_child(a);
        b = only_child(b);
    }
    if (!is_truth(a) || !is_truth(b) || a->label == b->label) return;
    if (a->label == LABEL_FALSE) negate(tree, test);
    node_replace(a, test);
    node_replace(n, first);
}

/* The side that alone has statements goes first, or else the one that alone jumps away. */
static bool is_backwards(const node *test, const node *then, const node *otherwise) {
    if (!then->child || !otherwise->child) return !then->child;
    bool second_leaves = node_leaves(otherwise);
    return node_leaves(then) == second_leaves ? is_negative(test) : second_leaves;
}

static void unify_branch(normal_tree *tree, node *n) {
    node *test = n->child;
    g_assert(test && test->next && test->next->next);
    node *then = test->next, *otherwise = then->next;
    if (node_is(test, NODE_WORD, LABEL_TRUE)) {
        node_replace(n, then);
    } else if (node_is(test, NODE_WORD, LABEL_FALSE)) {
        node_replace(n, otherwise);
    } else if (!then->child && !otherwise->child) {
        if (!has_effect(test)) node_replace(n, then);
    } else {
        if (is_backwards(test, then, otherwise)) {
            negate(tree, test);
            then->next = NULL;
            test->next = otherwise;
            otherwise->next = then;
        }
        join_assignments(n, test->next, test->next->next);
        if (n->kind == NODE_IF) join_tests(tree, n);
        if (n->kind == NODE_IF) drop_truths(tree, n);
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

/* A constructor that does nothing, or only refuses. */
static bool is_idle_constructor(const node *function) {
    const node *first = function->child->next->child;
    return function->symbol && function->symbol->is_class && (!first || first->kind == NODE_JUMP);
}

static bool is_empty_handler(const node *n) {
    const node *body = node_last(n->child);
    return body && body->kind == NODE_BLOCK && !body->child && !has_effect(n);
}

static bool says_nothing(const node *n) {
    if (n->kind == NODE_OTHER) return is_empty_handler(n);
    if (n->kind == NODE_CLASS) return !n->child;
    if (n->kind == NODE_FUNCTION) return is_idle_constructor(n);
    if (n->kind == NODE_DECLARE) return !n->child->next && n->child->kind == NODE_NAME;
    return node_is(n, NODE_ASSIGN, 0) && same_value(n->child, n->child->next);
}

/* `while (true) { if (c) break; ... }` is `while (!c) ...`. */
static void lift_exit(normal_tree *tree, node *test, node *body) {
    const node *guard = body->child;
    if (!guard || guard->kind != NODE_IF) return;
    const node *jump = only_child(guard->child->next);
    if (!node_is(jump, NODE_JUMP, LABEL_BREAK) || jump->child || node_last(guard->child)->child)
        return;
    node_replace(test, guard->child);
    negate(tree, test);
    body->child = guard->next;
    set_shape(body);
}

/* The body of `do ... while (false)` runs once, and that of `while (false)` never. */
static void unify_loop(normal_tree *tree, node *n) {
    g_assert(n->child && n->child->next);
    node *test = n->child, *body = test->next;
    if (node_is(test, NODE_WORD, LABEL_TRUE)) lift_exit(tree, test, body);
    if (!node_is(test, NODE_WORD, LABEL_FALSE)) return;
    if (body->child && test->token < body->child->token) body->child = NULL;
    node_replace(n, body);
}

/* `if (c) break; else x;` is `if (c) break; x;`. */
static void drop_else(node *n) {
    node *then = n->child->next, *otherwise = then->next;
    if (!otherwise->child || !node_leaves(then) || node_leaves(otherwise)) return;
    n->next = node_join(otherwise->child, n->next);
    otherwise->child = NULL;
    set_shape(otherwise);
    set_shape(n);
}

/* Names are resolved, so an inner block is only a run of statements. */
static void unify_block(node *block) {
    for (node **link = &block->child, *n; (n = *link);) {
        if (says_nothing(n)) {
            *link = n->next;
        } else if (n->kind == NODE_BLOCK) {
            *link = node_join(n->child, n->next);
        } else {
            if (n->kind == NODE_IF) drop_else(n);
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
    if (n->kind == NODE_LOOP) unify_loop(u->tree, n);
    if (node_is(n, NODE_JUMP, LABEL_RETURN)) split_return(u->tree, n);
    unify_expression(u->tree, n, u->trust_numbers);
}

void unify_forms(normal_tree *tree, bool trust_numbers) {
    unify(&(unifier){tree, trust_numbers}, tree->root);
}
