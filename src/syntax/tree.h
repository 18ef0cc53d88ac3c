/* The language-neutral tree. Types, modifiers, imports, comments and brackets are not in it. */
#pragma once
#include "base/label.h"
#include "base/pool.h"

#include <stdbool.h>

typedef enum {
    NODE_OTHER,    /* Any children. The label says what it is. */
    NODE_BLOCK,    /* Statements. */
    NODE_CLASS,    /* Members. The label is its name. */
    NODE_FUNCTION, /* A block of DECLAREs, then the body's block. The label is its name, or 0. */
    NODE_DECLARE,  /* A name or a pattern of names, then perhaps a value. */
    NODE_ASSIGN,   /* Target, value. The label is the operator of `+=` and its kin, or 0. */
    NODE_IF,       /* Test, block, block. Also `?:` and each case of a switch. */
    NODE_LOOP,     /* Test, block. */
    NODE_EACH,     /* DECLARE, collection, block. */
    NODE_JUMP,     /* Perhaps a value. The label is a LABEL_RETURN, _BREAK, ... or its keyword. */
    NODE_OUTER,    /* Names that belong to the file's scope, as after Python's `global`. */
    NODE_BINARY,   /* Two or more operands. The label is the operator. */
    NODE_UNARY,    /* One operand. The label is the operator. */
    NODE_CALL,     /* The receiver if NODE_HAS_RECEIVER, then arguments. The label is the name. */
    NODE_MEMBER,   /* The object. The label is the member's name. */
    NODE_INDEX,    /* The collection, then indices. */
    NODE_NAME,
    NODE_NUMBER, /* Labelled by value. */
    NODE_STRING, /* What it interpolates. Labelled by its letters. */
    NODE_WORD,   /* A keyword, a named constant, or a type where it is part of an expression. */

    /* Kinds that only a language file names. The tree builder turns them into the above. */
    NODE_DROP,
    NODE_SPLICE,
    NODE_TYPE,
    NODE_FIELD,
    NODE_SHORTHAND,
    NODE_LAST,
    NODE_LIST,
    NODE_MODIFIERS,
    NODE_EXPORTED,
    NODE_HOISTED,
    NODE_SPECIFIER,
    NODE_COMPREHENSION,
    NODE_DECLARATION,
    NODE_SIGNATURE,
    NODE_ARGUMENTS,
    NODE_INFIX,
    NODE_SWITCH,
    NODE_CASE,
    NODE_KIND_COUNT
} node_kind;

/* What a child is to its parent. */
typedef enum {
    ROLE_NONE,
    ROLE_NAME,
    ROLE_VALUE,
    ROLE_OBJECT,
    ROLE_PARAMETER,
    ROLE_INIT,
    ROLE_TEST,
    ROLE_STEP,
    ROLE_BODY,
    ROLE_ELSE,
    ROLE_TARGET, /* A statement that a `goto` may reach. */
    ROLE_IGNORED,
    ROLE_COUNT
} node_role;

enum {
    NODE_HAS_RECEIVER = 1 << 0,
    NODE_OF_SELF = 1 << 1,  /* A name that is a member, never a local: `this.x`, `@x`. */
    NODE_LIBRARY = 1 << 2,  /* A name that is the library's, unless the program declares it. */
    NODE_IMPLICIT = 1 << 3, /* A function that runs without being named, such as `toString`. */
    NODE_ENTRY = 1 << 4,    /* A function where the program starts. */
    NODE_REACHED = 1 << 5,  /* A function that can run; see represent/normal/reach.c. */
    NODE_ENDS_IN_RESULT = 1 << 6, /* A function whose last expression is its result. */
    NODE_EXPANDED =
        1 << 7, /* A function with its helpers in place; see represent/normal/helpers.c. */
};

/* Labels that no text has: each holds a NUL before another byte. */
enum {
    LABEL_TRUE = 1 << 8,
    LABEL_FALSE = 2 << 8,
    LABEL_RETURN = 3 << 8,
    LABEL_BREAK = 4 << 8,
    LABEL_CONTINUE = 5 << 8,
    LABEL_SELF = 6 << 8,
    LABEL_LIST = 7 << 8,
};

enum {
    OP_EQUAL = LABEL2('=', '='),
    OP_UNEQUAL = LABEL2('!', '='),
    OP_AT_MOST = LABEL2('<', '='),
    OP_AT_LEAST = LABEL2('>', '='),
    OP_AND = LABEL2('&', '&'),
    OP_OR = LABEL2('|', '|'),
    OP_SHIFT_RIGHT = LABEL2('>', '>'),
};

/* Passes over the tree may recurse: no tree is more than a few times this deep. */
enum { TREE_DEPTH = 400 };

typedef struct node {
    uint8_t kind, role, flags;
    uint32_t label;
    uint32_t token; /* Where it starts, among its program's tokens. */
    uint32_t shape; /* A hash of the subtree that ignores the program's own names; see normal/. */
    struct symbol *symbol;
    struct node *child, *next;
} node;

/* A node that starts where `place` does, with the list `children`. */
node *node_new(pool *p, node_kind kind, uint32_t label, const node *place, node *children);
/* Appends list `b` to list `a`; either may be NULL. */
node *node_join(node *a, node *b);
/* A deep copy of `n` alone, without its siblings. */
node *node_copy(pool *p, const node *n);
/* Whether the subtree has at most `limit` nodes. Looks at no more than that. */
bool node_fits(const node *n, int limit);
/* Overwrites `n` with `other`, in the same place of its list. */
void node_replace(node *n, const node *other);
node *node_last(node *list);

/* leaves.c: a number as any language writes it, and the label of its node. */
double number_value(const char *text, size_t length);
uint32_t number_label(double value);
/* Whether every way through a statement ends in a jump. */
bool node_leaves(const node *n);

static inline bool node_is(const node *n, node_kind kind, uint32_t label) {
    return n && n->kind == kind && n->label == label;
}

static inline bool holds_statements(const node *n) {
    return n->kind == NODE_BLOCK || n->kind == NODE_CLASS;
}
