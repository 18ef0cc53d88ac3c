/* One spelling, in all languages, for a program's constants and library calls. */
#pragma once
#include "represent/program/program.h"

/* Labels that no text has; see tree.h. */
enum {
    CALL_READS = 16 << 8, /* It takes input, as `scanf` does. */
    CALL_CONVERTS,        /* It passes its operand on in another type, as `int` does. */
    CALL_SPLITS,
    CALL_PRINTS,
    CALL_POWER,
};

typedef struct spellings spellings;

spellings *spellings_new(const program *p);
void spellings_free(spellings *s);

/* `Length`, `size` and `len` are one name, and so are `**` and `pow`. */
uint32_t spelling_of(const spellings *s, uint32_t label);

/* Whether the node is a number, or a short formula of numbers such as `10**9 + 7`. */
bool constant_value(double *out, const spellings *s, const node *n);
