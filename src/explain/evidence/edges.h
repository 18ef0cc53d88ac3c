#pragma once
#include "explain/evidence/passages.h"

/* One side of a pair, while its passages are being laid. */
typedef struct {
    const program *program;
    bool *starts; /* See represent/program/statements.h. */
    bool *taken;  /* For each token: it is in a passage. */
} side_layout;

/* Moves the passage's ends to those of statements. False if nothing is left of it. */
bool fit_to_statements(passage *p, const side_layout sides[2]);
