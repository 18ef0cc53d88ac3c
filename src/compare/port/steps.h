/* From a file's tree to statements and steps. A STEP_NAME leaves here with its text's label. */
#pragma once
#include "compare/meaning/spelling.h"
#include "compare/port/routine.h"
#include "syntax/syntax.h"

typedef struct {
    normal_tree tree; /* Its names are resolved. */
    const token *tokens;
    size_t token_count;
    const spellings *names;
} parsed_file;

/* A function with this flag is left out of the one that holds it. */
enum { NODE_IS_ROUTINE = NODE_REACHED };

/* `self` is the label of the name that the function has for its object, as in Go, or 0. Outer
 * functions must come before those inside them. Changes the tree. */
void write_routine(routine *out, parsed_file *file, node *function, uint32_t self);

/* Whether the node is a number, with or without a minus. */
bool read_number(step *out, const parsed_file *file, const node *n);
