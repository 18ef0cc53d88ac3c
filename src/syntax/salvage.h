/* Keeps a tree for the sound ends of a file that cannot be parsed whole. */
#pragma once
#include "syntax/build.h"

/* The tree of a parse. NULL if there is none, or if the grammar skipped nearly all of the text, so
 * that the tokens say more. */
node *tree_if_sound(builder *b, const TSTree *parsed);

/* The tokens of the first stretch that is tried. */
enum { LEAST_SALVAGED = 512 };

/* A block in which the file's start and end are parsed, as far as they can be, and the rest is rows
 * of tokens. `length` is that of b->text. It takes at most `*steps`, and lowers them. */
node *salvage_tree(builder *b, TSParser *parser, size_t length, uint64_t *steps);
