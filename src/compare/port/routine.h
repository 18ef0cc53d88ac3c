/* A function as the check of a port sees it: its statements in the order of the code, each written
 * out in steps that are the same in every language. Unlike the normal form, this keeps every
 * branch, constant and name, since those are what drifts and what ties functions together. */
#pragma once
#include "compare/meaning/bag.h"
#include "compare/meaning/point.h"
#include "represent/source/source.h"

#include <akin/port.h>
#include <string.h>

static inline uint32_t label_for(const char *text) { return label_of(text, strlen(text)); }

typedef enum {
    STEP_LOCAL = 1,
    STEP_NAME, /* Any other name, with its object and arguments: `x.size`, `size(x)`, `x.size()`. */
    STEP_NUMBER,
    STEP_STRING,
    STEP_WORD, /* True, false, null or self. */
    STEP_OPERATOR,
    STEP_ASSIGN,
    STEP_INDEX,
    STEP_BRANCH, /* These two have their test or collection as the operand. */
    STEP_LOOP,
    STEP_JUMP,
    STEP_OTHER,
} step_kind;

typedef struct {
    uint32_t head;       /* Its step_kind in the low byte, and above that which operator or word. */
    uint32_t label;      /* A literal's value, a local's spelling, or a STEP_NAME's name. */
    uint32_t size;       /* It and its operands, which follow it. */
    uint32_t start, end; /* Bytes of the file. */
} step;

static inline step_kind kind_of_step(const step *s) { return s->head & 0xff; }
static inline uint32_t head_for(step_kind kind, uint32_t detail) { return kind | detail << 8; }

enum { WORD_NULL = 1, WORD_TRUE, WORD_FALSE, WORD_SELF };
enum { JUMP_RETURN = 1, JUMP_BREAK, JUMP_CONTINUE, JUMP_THROW };

/* A statement without those that it holds. */
typedef struct {
    uint32_t first;   /* Among the routine's steps; its size is the statement's. */
    uint32_t start;   /* A byte of the file. */
    uint32_t arms[2]; /* Of a branch: the first step if it is taken, and if not. Or NONE. */
    uint32_t control; /* Two bits for each loop or branch around it, innermost last. */
    bool is_step;     /* It is the `i++` in a loop's heading. */
    bool is_returned;
} statement;

#define NONE UINT32_MAX

/* The names that say where a routine stands. */
typedef enum { TITLE_OWN, TITLE_CLASS, TITLE_FILE, TITLE_COUNT } title_kind;

typedef struct {
    akin_port_function about;
    const source *source;
    uint32_t parameters;
    LIST(step) steps;
    LIST(statement) statements;
    uint32_t titles[TITLE_COUNT]; /* Names. Without a class, the file stands in for one. */
    bag *title_words[TITLE_COUNT];
    bag *words; /* Of its names, strings and comments. */
    point *meaning;
} routine;

static inline const step *steps_of(const routine *r, size_t index) {
    return &r->steps.at[r->statements.at[index].first];
}

static inline uint32_t operand_count(const step *s) {
    uint32_t count = 0;
    for (const step *c = s + 1; c < s + s->size; c += c->size) count++;
    return count;
}

static inline bool is_operator(const step *s, uint32_t op) {
    return s->head == head_for(STEP_OPERATOR, op);
}

/* A name is of one side. Members, functions and classes go by name alone, as in the normal form. */
typedef struct {
    uint32_t spelling;    /* The same for `getX` and `get_x`, and for `size` and `len`. */
    uint32_t writes;      /* In all of its side. */
    uint32_t bearers;     /* The routines that have it as their own title. */
    step value;           /* The one number that it stands for, else a head of 0; */
    const source *source; /* and where that is written. */
} name;
