/* The parts of the tree builder. */
#pragma once
#include "syntax/lexer.h"
#include "syntax/tree.h"

typedef struct {
    const language *lang;
    pool *nodes;
    const token_list *tokens;
    uint32_t first_token;
    const char *text;        /* What the grammar read. */
    const uint32_t *offsets; /* Of each token in `text`. */
    size_t next_token;       /* The first that starts after the latest node does. */
} builder;

/* from_grammar.c */
node *tree_from_grammar(builder *b, const TSTree *tree);

/* from_tokens.c */
node *tree_from_tokens(builder *b);

/* shapes.c: gives a node, whose children have their shapes and roles, the shape that tree.h
 * states for its kind. Returns the list, perhaps empty, that takes its place. */
node *shape_node(builder *b, node *n);

/* leaves.c: labels a name, type, word, number or string by its text. */
void label_leaf(builder *b, node *n, const char *text, size_t length);
