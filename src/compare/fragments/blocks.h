/* The blocks that brackets and indentation make. */
#pragma once
#include "represent/source/source.h"

/* For a statement that lies in the block of the one before, however that is indented. */
enum { SAME_LINE = -1 };

/* How deep the statement at `i` lies in blocks that have no brackets. That is twice its
 * indentation, and one more for a word such as `end`, which belongs to the block that it ends.
 * Where indentation makes no blocks, each `case` does. */
static inline int32_t block_indent(const source *s, uint32_t i) {
    uint8_t shape = s->shapes[i];
    if (s->lang->statements != STATEMENTS_INDENTED) {
        bool ends_case = shape == SHAPE_CASE || shape == SHAPE_END || shape_closes(shape) ||
                         (shape == SHAPE_DEFAULT && s->shapes[i + 1] == SHAPE_COLON);
        return ends_case ? 0 : 2;
    }
    if (!(s->marks[i] & MARK_LINE)) return SAME_LINE;
    return 2 * (int32_t)source_indent(s, i) + (shape == SHAPE_CLOSING_WORD);
}

/* Whether the statement at `first` only ends what came before it, so that no fragment starts there.
 */
bool statement_closes(const source *s, uint32_t first);
/* Whether these tokens lead on to more, as `case 1:` does, so that no fragment ends with them. */
bool statement_leads_on(const source *s, uint32_t first, uint32_t end);

/* Widens whole statements, at one end, until they hold all of each block that they enter or leave.
 * Fails if that takes both ends, more than `most` tokens, or code under a mark. */
bool complete_blocks(stretch *s, const source_set *sources, uint32_t most);
