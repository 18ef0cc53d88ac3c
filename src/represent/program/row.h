/* A program read as a row of items, and the windows that slide over it. */
#pragma once
#include "represent/program/program.h"

typedef struct {
    uint32_t label;
    uint32_t token;
    uint8_t last_use;
} item;

typedef LIST(item) row;

/* The tokens of code without braces and starter code. Names and literals are blank. */
void row_of_tokens(row *out, const program *p);
/* The steps of the normal form. Literals are blank. */
void row_of_steps(row *out, const program *p);

/* Writes a hash of each run of `width` items, and returns how many there are. */
size_t hash_windows(uint32_t *out, const row *items, size_t width);
