/* The passes behind normalise(), in a file each. */
#pragma once
#include "represent/normal/normal.h"

void resolve_names(normal_tree *tree);
void count_uses(normal_tree *tree);
/* `trust_numbers` lets it settle `1 < 2`: only while each number is one that the author wrote. */
void unify_forms(normal_tree *tree, bool trust_numbers);
void drop_unreached(normal_tree *tree);
void inline_helpers(normal_tree *tree);
/* Each returns whether it changed the tree. */
bool drop_dead_code(normal_tree *tree);
bool inline_temporaries(normal_tree *tree);

/* expressions.c: the part of unify_forms for one node whose children are done. */
void unify_expression(normal_tree *tree, node *n, bool trust_numbers);
void negate(normal_tree *tree, node *test);
void set_shape(node *n);
bool same_value(const node *a, const node *b);
/* Whether it calls, assigns or jumps. */
bool has_effect(const node *n);

static inline bool is_store(const node *n) {
    return (n->kind == NODE_ASSIGN || n->kind == NODE_DECLARE) && n->child->kind == NODE_NAME;
}

static inline bool is_truth(const node *n) {
    return node_is(n, NODE_WORD, LABEL_TRUE) || node_is(n, NODE_WORD, LABEL_FALSE);
}
