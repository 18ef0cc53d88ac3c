/* From tokens to bytes, lines and columns, and back. */
#include "represent/source/source.h"

#include "base/label.h"
#include "shards/paging.h"

size_t source_size(const source *s) {
    size_t padded = (size_t)s->count + SOURCE_PADDING;
    size_t words = padded + s->count + s->line_count + s->long_token_count + s->page_count;
    return words * sizeof(uint32_t) + 2 * padded + s->count;
}

void source_lay_out(source *s, void *block) {
    size_t padded = (size_t)s->count + SOURCE_PADDING;
    s->labels = block;
    s->starts = s->labels + padded;
    s->line_starts = s->starts + s->count;
    s->long_token_ends = s->line_starts + s->line_count;
    s->continuations = s->long_token_ends + s->long_token_count;
    s->shapes = (uint8_t *)(s->continuations + s->page_count);
    s->marks = s->shapes + padded;
    s->lengths = s->marks + padded;
}

/* How many of these rising values are less than `limit`. */
static uint32_t count_below(const uint32_t *values, uint32_t count, uint32_t limit) {
    uint32_t below = 0;
    while (count) {
        uint32_t half = count / 2;
        bool less = values[below + half] < limit;
        below += less ? half + 1 : 0;
        count = less ? count - half - 1 : half;
    }
    return below;
}

uint32_t source_end(const source *s, uint32_t index) {
    uint32_t start = s->starts[index];
    if (s->lengths[index] < LONG_TOKEN) return start + s->lengths[index];
    return s->long_token_ends[count_below(s->long_token_ends, s->long_token_count, start + 1)];
}

uint32_t source_line(const source *s, uint32_t byte) {
    return count_below(s->line_starts, s->line_count, byte + 1);
}

uint32_t source_indent(const source *s, uint32_t index) {
    if (index == s->count) return 0;
    return s->starts[index] - s->line_starts[source_line(s, s->starts[index]) - 1];
}

uint32_t source_token_at(const source *s, uint32_t byte) {
    return count_below(s->starts, s->count, byte);
}

uint32_t stretch_lines(const source_set *sources, stretch s) {
    const source *in = source_at(sources, s.source);
    return source_line(in, source_end(in, s.end - 1) - 1) - source_line(in, in->starts[s.first]) +
           1;
}

bool stretch_is_tall(const source_set *sources, stretch s) {
    /* The marks are at hand, and nearly always tell. */
    const uint8_t *marks = source_at(sources, s.source)->marks;
    uint32_t lines = 1;
    for (uint32_t i = s.first + 1; i < s.end && lines < sources->least_lines; i++)
        lines += !!(marks[i] & MARK_LINE);
    return lines >= sources->least_lines || stretch_lines(sources, s) >= sources->least_lines;
}

/* How many characters start from byte `from` up to `to`. */
static uint32_t characters_between(const source *s, uint32_t from, uint32_t to) {
    uint32_t count = 0;
    for (uint32_t i = from; i < to; i++) count += (s->file->text[i] & 0xc0) != 0x80;
    return count;
}

/* How many characters start on this line before `byte`. */
static uint32_t characters_before(const source *s, uint32_t line, uint32_t byte) {
    uint32_t start = s->line_starts[line - 1], first = start / SOURCE_PAGE + 1,
             last = byte / SOURCE_PAGE;
    if (first >= last) return characters_between(s, start, byte);
    return characters_between(s, start, first * SOURCE_PAGE) + (last - first) * SOURCE_PAGE -
           (s->continuations[last] - s->continuations[first]) +
           characters_between(s, last * SOURCE_PAGE, byte);
}

akin_region source_region(const source *s, uint32_t start, uint32_t end) {
    paging_touch(s->file->text + start, end - start);
    akin_region r = {s->file, start, end, .first_line = source_line(s, start),
                     .last_line = source_line(s, end - 1)};
    r.first_column = characters_before(s, r.first_line, start) + 1;
    r.last_column = characters_before(s, r.last_line, end);
    return r;
}

akin_region stretch_region(const source_set *sources, stretch s) {
    const source *in = source_at(sources, s.source);
    return source_region(in, in->starts[s.first], source_end(in, s.end - 1));
}

uint64_t stretch_nesting(const source_set *sources, stretch s) {
    enum { DEEPEST = 100 }; /* As in Python. */
    const source *in = source_at(sources, s.source);
    if (in->lang->statements != STATEMENTS_INDENTED || !in->lang->brackets_calls) return 0;
    uint32_t indents[DEEPEST], depth = 0;
    uint64_t hash = 0;
    int brackets = 0;
    for (uint32_t i = s.first + 1; i < s.end; i++) {
        brackets += shape_opens(in->shapes[i - 1]) - shape_closes(in->shapes[i - 1]);
        if (brackets || ~in->marks[i] & (MARK_STATEMENT | MARK_LINE)) continue;
        uint32_t indent = source_indent(in, i);
        while (depth && indent < indents[depth - 1]) depth--;
        if (in->shapes[i - 1] == SHAPE_COLON && depth < DEEPEST) {
            indents[depth++] = indent;
        } else if (depth) {
            hash = mix(hash, (uint64_t)(i - s.first) * DEEPEST + depth);
        }
    }
    return hash;
}

uint64_t stretch_fingerprint(const source_set *sources, stretch s) {
    return XXH3_64bits_withSeed(source_at(sources, s.source)->labels + s.first,
                                stretch_length(s) * sizeof(uint32_t), stretch_nesting(sources, s));
}
