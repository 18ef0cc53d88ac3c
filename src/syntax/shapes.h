/* What declarations.c, statements.c, flow.c and operations.c share. They bring each grammar's way
 * of writing a construct to the one shape that tree.h states.
 *
 * Each shape_ function takes a node whose children have their shapes and roles, and returns the
 * list, perhaps empty, that takes its place. A part is found by its role and, where the grammar
 * gives none, by its position. Broken code may lack any part; such a node stays as NODE_OTHER with
 * what it has. */
#pragma once
#include "syntax/build.h"

/* declarations.c */
node *shape_variable(builder *b, node *n);
node *shape_hoisted(builder *b, node *n);
node *shape_declaration(builder *b, node *n);
node *shape_function(builder *b, node *n);
node *shape_class(builder *b, node *n);
node *shape_exported(node *n);
/* `f = x => y` is a function named `f`. Any other store is returned as it is. */
node *name_lambda(const builder *b, node *store);

/* statements.c */
node *shape_if(builder *b, node *n);
node *shape_loop(builder *b, node *n);
node *shape_comprehension(builder *b, node *n);
node *shape_switch(builder *b, node *n);
/* `xs.each { |x| ... }` is a loop. Any other call is returned as it is. */
node *loop_of_call(builder *b, node *call);

/* flow.c */
/* Takes out the statements that follow a jump. */
void drop_unreachable(node *parent);
/* Cases, guards and the branches after `elif` come side by side. Each goes into the one before. */
node *nest_alternatives(const builder *b, node *list);
typedef enum { END_OF_CASE, END_OF_LOOP, END_OF_FUNCTION, END_OF_PROGRAM, END_IN_RESULT } ending;
/* What follows an early exit becomes its `else`, and an exit that then ends the body goes: a
 * `break`, a `continue`, a bare `return`, main's `return 0`, or the keyword before a result. */
void fold_exits(node *body, ending end, int room);

/* operations.c */
node *shape_assign(builder *b, node *n);
node *shape_unary(builder *b, node *n);
node *shape_binary(builder *b, node *n);
/* A row of operands and operators, from a grammar that knows no precedence. */
node *shape_infix(builder *b, node *n);
node *shape_member(node *n);
node *shape_call(builder *b, node *n);

/* How many siblings may be put one inside the other. None in deep code, to bound the depth. */
static inline int room_to_nest(const builder *b) { return b->depth < TREE_DEPTH / 8 ? 32 : 0; }

static inline node *make(builder *b, node_kind kind, uint32_t label, const node *place,
                         node *children) {
    return node_new(b->nodes, kind, label, place, children);
}

static inline node *pair(builder *b, node_kind kind, uint32_t label, node *left, node *right) {
    return make(b, kind, label, left, node_join(left, right));
}

static inline node *as_other(node *n) {
    n->kind = NODE_OTHER;
    return n;
}

static inline node *as_block(builder *b, const node *place, node *list) {
    if (list && !list->next && list->kind == NODE_BLOCK) return list;
    return make(b, NODE_BLOCK, 0, list ? list : place, list);
}

static inline node *as_one(builder *b, node *list) {
    return list && list->next ? make(b, NODE_OTHER, LABEL_LIST, list, list) : list;
}

/* Unlinks the children of this role or this kind, and returns them. */
static inline node *take_matching(node *parent, int role, int kind) {
    node *taken = NULL, **tail = &taken;
    for (node **link = &parent->child, *c; (c = *link);) {
        if (c->role != role && c->kind != kind) {
            link = &c->next;
            continue;
        }
        *link = c->next;
        c->next = NULL;
        *tail = c;
        tail = &c->next;
    }
    return taken;
}

static inline node *take(node *parent, node_role role) { return take_matching(parent, role, -1); }

static inline node *take_kind(node *parent, node_kind kind) {
    return take_matching(parent, -1, kind);
}

static inline node *take_first(node *parent) {
    node *first = parent->child;
    if (!first) return NULL;
    parent->child = first->next;
    first->next = NULL;
    return first;
}

static inline node *take_or_first(node *parent, node_role role) {
    node *taken = take(parent, role);
    return taken ? taken : take_first(parent);
}

static inline unsigned word_flags(const builder *b, uint32_t label) {
    return language_word(b->lang, label).flags;
}

static inline node *as_declare(builder *b, node *target) {
    return target->kind == NODE_DECLARE ? target : make(b, NODE_DECLARE, 0, target, target);
}
