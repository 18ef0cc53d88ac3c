#include "duplicates/blocks.h"

static int nesting(const source *s, uint32_t i) {
    return shape_opens(s->shapes[i]) - shape_closes(s->shapes[i]);
}

static bool is_deeper(const source *s, uint32_t i, int32_t indent) {
    return s->marks[i] & MARK_LINE ? block_indent(s, i) > indent
                                   : s->lang->statements == STATEMENTS_INDENTED;
}

bool complete_blocks(stretch *s, const source_set *sources, uint32_t most) {
    const source *in = &sources->at[s->source];
    int depth = 0, lowest = 0;
    int32_t indent = block_indent(in, s->first);
    for (uint32_t i = s->first; i < s->end; i++) {
        if (depth == lowest && in->marks[i] & MARK_LINE && !shape_closes(in->shapes[i]))
            indent = MIN(indent, block_indent(in, i) & ~1);
        depth += nesting(in, i);
        lowest = MIN(lowest, depth);
    }
    stretch wide = *s;
    for (int open = 0; open > lowest || !(in->marks[wide.first] & MARK_STATEMENT) ||
                       is_deeper(in, wide.first, indent);) {
        if (!wide.first || s->first - wide.first == most) return false;
        open -= nesting(in, --wide.first);
    }
    for (depth -= lowest;
         depth > 0 || !(in->marks[wide.end] & MARK_STATEMENT) || is_deeper(in, wide.end, indent);) {
        if (wide.end == in->count || wide.end - s->end == most) return false;
        depth += nesting(in, wide.end++);
    }
    if (wide.first < s->first && wide.end > s->end) return false;
    for (uint32_t i = wide.first; i < wide.end; i++) depth += nesting(in, i);
    if (depth || stretch_quiet_rule(sources, wide)) return false;
    *s = wide;
    return true;
}
