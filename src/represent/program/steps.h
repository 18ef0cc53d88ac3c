#pragma once
#include "represent/program/program.h"

/* Takes the starter code out of a normal form. */
void drop_starter_code(node *block, const program *p);

/* Appends a normal form to `p->steps`, and adds it to `p->identity`. */
void write_steps(program *p, const node *root, uint32_t family);
