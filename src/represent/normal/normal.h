/* The normal form: a program's tree with the differences taken out that a copier can make without
 * understanding the code. It is for comparing, not for running: a rewrite need not keep the
 * behaviour, so long as it treats a program and its disguise alike. */
#pragma once
#include "syntax/language.h"
#include "syntax/tree.h"

/* What a name refers to. Members, functions and classes go by name alone, whatever their class. */
typedef struct symbol {
    uint32_t spelling; /* What it is called, if it is the library's. */
    bool own;          /* The program declares or assigns it, so its name means nothing. */
    bool is_class;
    bool may_alias; /* A parameter or an item of a loop: assigning it may change something else. */
    bool busy;      /* A pass is inside its definition. */

    /* uses.c */
    bool pinned; /* It changes in ways that are not counted as writes. */
    uint32_t reads, writes;
    uint32_t function_count;
    node *function;              /* One of its definitions. */
    node *store;                 /* One of its writes. */
    const node *writer, *reader; /* The functions of one write and one read. */

    /* reach.c */
    bool reached;
    struct dependent *dependents;

    /* dead.c */
    bool needed;
    struct suspect *stores;

    /* helpers.c */
    uint32_t inlined_calls;
    struct symbol *argument; /* The variable that is passed for this parameter. */

    uint32_t last_use; /* Free for whoever walks the finished tree. */
    uint64_t last_context;
    struct symbol *next;
} symbol;

typedef struct {
    node *root; /* A block: the trees of all files of one language family. */
    pool *nodes;
    const language *lang;
    symbol *symbols;
} normal_tree;

void normalise(normal_tree *tree);

/* Whether the node stands for one of the program's own names. */
static inline bool node_is_own(const node *n) { return n->symbol && n->symbol->own; }

static inline bool node_is_literal(const node *n) {
    return n->kind == NODE_NUMBER || n->kind == NODE_STRING;
}

/* The node's kind and label, with the program's own names left out. A declaration is an
 * assignment, and a member of the program's own is a name. */
static inline uint32_t node_sign(const node *n) {
    uint32_t label = !n->symbol ? n->label : n->symbol->own ? 0 : n->symbol->spelling;
    return (uint32_t)mix(n->kind == NODE_DECLARE ? NODE_ASSIGN : n->kind, label);
}
