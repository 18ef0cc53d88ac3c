#include "decide/gate/nesting.h"

static bool nests_by_indent(const akin_file *file) {
    const language *lang = language_load(file->language);
    return lang->statements == STATEMENTS_INDENTED && lang->brackets_calls;
}

/* Not if it goes on from a backslash. */
static bool starts_line(const source *s, uint32_t i) {
    uint32_t line_start = s->starts[i] - source_indent(s, i);
    return s->marks[i] & MARK_LINE && (line_start < 2 || s->file->text[line_start - 2] != '\\');
}

typedef LIST(uint32_t) indents;

/* By how many blocks a line lies deeper than the one before. `open` has the indents of those. */
static int step_to(indents *open, uint32_t indent) {
    int step = 0;
    for (; open->count && open->at[open->count - 1] > indent; open->count--) step--;
    if (open->count && open->at[open->count - 1] == indent) return step;
    step += open->count > 0;
    *list_push(open) = indent;
    return step;
}

uint32_t first_nested_otherwise(const source *s, token_range r, const source *other,
                                uint32_t there) {
    if (!nests_by_indent(s->file)) return r.end;
    indents open[2] = {0};
    uint32_t i = r.first;
    for (uint32_t brackets = 0; i < r.end; i++, there++) {
        uint8_t shape = s->shapes[i];
        if (!brackets && s->marks[i] & MARK_STATEMENT && starts_line(s, i) &&
            starts_line(other, there) &&
            step_to(&open[0], source_indent(s, i)) !=
                step_to(&open[1], source_indent(other, there)))
            break;
        brackets += shape_opens(shape) - (brackets && shape_closes(shape));
    }
    g_free(open[0].at);
    g_free(open[1].at);
    return i;
}

bool are_equal_copies(const akin_clone *a, const akin_clone *b) {
    if (a->fingerprint != b->fingerprint) return false;
    if (!nests_by_indent(a->region.file)) return true;
    g_auto(source) one = code_of(a->region.file);
    g_auto(source) other = code_of(b->region.file);
    token_range r = tokens_within(&one, &a->region), there = tokens_within(&other, &b->region);
    return r.end - r.first == there.end - there.first &&
           first_nested_otherwise(&one, r, &other, there.first) == r.end;
}
