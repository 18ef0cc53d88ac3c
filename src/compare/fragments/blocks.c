#include "compare/fragments/blocks.h"

#include "shards/paging.h"

/* Whether the word after the `#` at `first` starts in one of two ways. */
static bool is_directive(const source *s, uint32_t first, const char *one, const char *other) {
    paging_touch(s->file->text + s->starts[first], 1);
    return source_reads(s, first + 1, one) || source_reads(s, first + 1, other);
}

bool statement_closes(const source *s, uint32_t first) {
    uint8_t shape = s->shapes[first];
    if (shape == SHAPE_HASH) return is_directive(s, first, "endif", "el");
    return shape == SHAPE_CLOSING_WORD || shape == SHAPE_BREAK || shape_closes(shape);
}

bool statement_leads_on(const source *s, uint32_t first, uint32_t end) {
    if (first == end || s->shapes[end - 1] == SHAPE_COLON || shape_opens(s->shapes[end - 1]))
        return true;
    if (s->shapes[first] == SHAPE_HASH)
        return s->shapes[first + 1] == SHAPE_OPEN_SQUARE ? s->shapes[end - 1] == SHAPE_CLOSE_SQUARE
                                                         : is_directive(s, first, "if", "el");
    return s->shapes[first] == SHAPE_AT && s->lang->brackets_calls &&
           s->lang->statements != STATEMENTS_SEMICOLONS && s->shapes[end - 1] != SHAPE_CLOSE_CURLY;
}

static int nesting(const source *s, uint32_t i) {
    return shape_opens(s->shapes[i]) - shape_closes(s->shapes[i]);
}

/* Whether a block at this indentation can start or end before token `i`. */
static bool is_boundary(const source *s, uint32_t i, int32_t indent) {
    int32_t here = s->marks[i] & MARK_STATEMENT ? block_indent(s, i) : SAME_LINE;
    return here != SAME_LINE && here <= indent;
}

bool complete_blocks(stretch *s, const source_set *sources, uint32_t most) {
    const source *in = source_at(sources, s->source);
    int depth = 0, lowest = 0;
    int32_t indent = INT32_MAX;
    for (uint32_t i = s->first; i < s->end; i++) {
        if (depth == lowest && !shape_closes(in->shapes[i]) && is_boundary(in, i, indent))
            indent = block_indent(in, i) & ~1;
        depth += nesting(in, i);
        if (depth < lowest) indent = INT32_MAX;
        lowest = MIN(lowest, depth);
    }
    stretch wide = *s;
    for (int open = 0; open > lowest || !is_boundary(in, wide.first, indent);) {
        if (!wide.first || s->first - wide.first == most) return false;
        open -= nesting(in, --wide.first);
    }
    for (depth -= lowest; depth > 0 || !is_boundary(in, wide.end, indent);) {
        if (wide.end == in->count || wide.end - s->end == most) return false;
        depth += nesting(in, wide.end++);
    }
    if (wide.first < s->first && wide.end > s->end) return false;
    for (uint32_t i = wide.first; i < wide.end; i++) depth += nesting(in, i);
    if (depth || stretch_quiet_rule(sources, wide)) return false;
    *s = wide;
    return true;
}
