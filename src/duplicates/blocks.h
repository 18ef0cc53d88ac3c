/* The blocks that brackets and indentation make. */
#pragma once
#include "duplicates/source.h"

/* Twice the indentation of the line that token `i` starts, or 0 where it makes no blocks. A word
 * such as `end` gets one more, as it belongs to the block that it ends. */
static inline int32_t block_indent(const source *s, uint32_t i) {
    if (s->lang->statements != STATEMENTS_INDENTED) return 0;
    return 2 * (int32_t)source_indent(s, i) + (s->shapes[i] == SHAPE_CLOSING_WORD);
}

/* Widens whole statements, at one end, until they hold all of each block that they enter or leave.
 * Fails if that takes both ends, more than `most` tokens, or code under a mark. */
bool complete_blocks(stretch *s, const source_set *sources, uint32_t most);
