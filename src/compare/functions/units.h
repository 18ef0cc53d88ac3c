/* Which parts of a file are compared as functions: the named ones at any depth, those without a
 * name that lie in no other unit or in a wrapper, and the statements of a script that lie in no
 * function. A wrapper is little but the functions in it; a large one is no unit itself. */
#pragma once
#include "syntax/functions.h"

/* In the order in which they start. `depth` is 1 for those in another. For the statements of a
 * script, `function` is a block, taken from `nodes`. The caller frees `.at`. */
function_list units_in(const akin_file *file, const syntax *read, pool *nodes);
