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
    int depth;               /* Of the grammar's node that is being converted. */
    node *hoisted;           /* Declarations that wait for their function, latest first. */
} builder;

/* from_grammar.c */
node *tree_from_grammar(builder *b, const TSTree *tree);

/* from_tokens.c */
node *tree_from_tokens(builder *b);
/* One flat node for the tokens from `first` to `last`, counted as a node's `token` is. */
node *node_from_tokens(builder *b, uint32_t first, uint32_t last);

/* leaves.c: labels a name, type, word, number or string by its text. */
void label_leaf(builder *b, node *n, const char *text, size_t length);
