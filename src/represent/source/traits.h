/* What a statement holds, as far as its tokens tell. */
#pragma once
#include "represent/source/source.h"

enum {
    HAS_NAME = 1 << 0,
    HAS_LITERAL = 1 << 1,
    STEERS = 1 << 2,     /* `if`, `for` and the like. */
    COMPUTES = 1 << 3,   /* An operator that no declaration has. */
    LEAVES = 1 << 4,     /* It returns or throws. */
    IS_HEADING = 1 << 5, /* It declares a function. */
    ASSIGNS = 1 << 6,    /* It stores a value that holds a name. */
    HAS_STRING = 1 << 7,
};

typedef struct {
    uint32_t first, end;
    unsigned traits;
    uint32_t calls; /* Not counted if it steers or computes. */
} statement;

statement read_statement(const source *s, uint32_t first);
/* Makes one statement of a heading whose parameters go on over several lines. */
statement join_heading(source *s, statement heading);

static inline bool statement_acts(const statement *st) {
    return st->calls || st->traits & (STEERS | COMPUTES | LEAVES | ASSIGNS);
}
