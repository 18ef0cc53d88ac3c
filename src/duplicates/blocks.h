/* The blocks that brackets and indentation make. */
#pragma once
#include "duplicates/source.h"

/* Twice the indentation of the line that token `i` starts, or 0 where it makes no blocks. A word
 * such as `end` gets one more, as it belongs to the block that it ends. */
static inline int32_t block_indent(const source *s, uint32_t i) {
    if (s->lang->statements != STATEMENTS_INDENTED) return 0;
    return 2 * (int32_t)source_indent(s, i) + (s->shapes[i] == SHAPE_CLOSING_WORD);
}

/* Whether the statement at `first` only ends what came before it, so that no fragment starts there.
 */
bool statement_closes(const source *s, uint32_t first);
/* Whether these tokens lead on to more, as `case 1:` does, so that no fragment ends with them. */
bool statement_leads_on(const source *s, uint32_t first, uint32_t end);

/* Widens whole statements, at one end, until they hold all of each block that they enter or leave.
 * Fails if that takes both ends, more than `most` tokens, or code under a mark. */
bool complete_blocks(stretch *s, const source_set *sources, uint32_t most);
