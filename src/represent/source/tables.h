/* Finds tables of literals, written as lists or as statements. */
#pragma once
#include "represent/source/traits.h"

enum { LONGEST_ROW = 3 }; /* In statements, as in `if (x == A) { return "a"; }`. */

/* How the latest statements repeat those before them. All zeros is the start of a file. */
typedef struct {
    statement latest[LONGEST_ROW]; /* The last one first. */
    struct repeat {
        uint32_t count;        /* Of statements that have the shape of the one a row before. */
        uint32_t same;         /* How many of the last of those differ in no literal or constant. */
        uint32_t marked_until; /* Or where the first row starts. */
    } repeats[LONGEST_ROW];    /* For each length of row. */
    uint32_t data_calls, data_from; /* Calls in a row on literals alone, and where they start. */
} rows;

/* Marks each list of many items, none of which computes anything. */
void mark_lists(source *s);
/* Takes the next statement, and marks it with those before it if they are rows of a table. */
void mark_rows(source *s, rows *r, const statement *st);
