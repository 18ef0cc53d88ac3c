#include "represent/source/traits.h"

enum { LONGEST_HEADING = 400 };

/* Whether the name at `i`, before a round bracket, is being declared rather than called. */
static bool is_declared(const source *s, const statement *so_far, uint32_t i) {
    if (i == so_far->first || so_far->traits & LEAVES) return false;
    uint8_t before = s->shapes[i - 1];
    if (so_far->traits & IS_HEADING) return before != SHAPE_COLON;
    if (before == SHAPE_GREATER) return !(s->marks[i] & MARK_MEMBER);
    if (before == SHAPE_CLOSE_ROUND)
        return s->shapes[so_far->first] == SHAPE_DEFINING_WORD ||
               s->shapes[so_far->first] == SHAPE_AT;
    return shape_is_name(before) || before >= SHAPE_KEYWORD || before == SHAPE_DEFINING_WORD ||
           before == SHAPE_DEFAULT || before == SHAPE_CLOSE_SQUARE || before == SHAPE_STAR ||
           before == SHAPE_AMPERSAND;
}

/* As in `new String[] {`, `[]int{` and `vec![`. */
static bool names_list_type(const source *s, uint32_t i) {
    uint8_t next = s->shapes[i + 1], second = s->shapes[i + 2];
    return next == SHAPE_OPEN_CURLY ||
           (next == SHAPE_OPEN_SQUARE && second == SHAPE_CLOSE_SQUARE) ||
           (next == SHAPE_BANG && second == SHAPE_OPEN_SQUARE);
}

/* Whether the value after the `=` at `i` holds a name. Not so in `this.size = size`. */
static bool stores_name(const source *s, uint32_t i, uint32_t end) {
    if (s->labels[i - 1] == s->labels[i + 1]) i += 2;
    while (i < end && (!shape_is_name(s->shapes[i]) || names_list_type(s, i))) i++;
    return i < end;
}

static unsigned traits_among(bytes shapes, uint32_t wanted) {
#define TRAIT(trait, first, last)                                                                  \
    (bits_where(shapes - (first) <= (last) - (first)) & wanted ? (trait) : 0)
    return TRAIT(HAS_NAME, 0, SHAPE_TYPE) | TRAIT(HAS_LITERAL, SHAPE_NUMBER, SHAPE_STRING) |
           TRAIT(HAS_STRING, SHAPE_STRING, SHAPE_STRING) |
           TRAIT(COMPUTES, SHAPE_INCREMENT, SHAPE_END - 1) |
           TRAIT(IS_HEADING, SHAPE_DEFINING_WORD, SHAPE_DEFINING_WORD) |
           TRAIT(LEAVES, SHAPE_RETURN, SHAPE_THROW) | TRAIT(STEERS, SHAPE_BREAK, SHAPE_KEYWORD - 1);
#undef TRAIT
}

statement read_statement(const source *s, uint32_t first) {
    statement st = {.first = first, .end = statement_end(s, first)};
    for (uint32_t i = first; i < st.end; i += BYTES_WIDTH)
        st.traits |=
            traits_among(bytes_at(s->shapes + i), (1U << MIN(st.end - i, BYTES_WIDTH)) - 1);
    if (st.traits & (STEERS | COMPUTES)) return st;
    bool has_value = false;
    int depth = 0;
    for (uint32_t i = first + 1; i < st.end; i++) {
        uint8_t shape = s->shapes[i], before = s->shapes[i - 1];
        depth += shape_opens(before) - shape_closes(before);
        if (shape == SHAPE_OPEN_ROUND && (shape_is_name(before) || before == SHAPE_SELF)) {
            if (i > 1 && s->shapes[i - 2] == SHAPE_AT) continue;
            bool declared = !has_value && is_declared(s, &st, i - 1);
            st.traits |= declared * IS_HEADING;
            st.calls += !declared;
        } else if (shape == SHAPE_OPEN_ROUND && before == SHAPE_GREATER) {
            st.calls += has_value || st.traits & LEAVES; /* As in `new List<>(x)`. */
        } else if ((shape == SHAPE_EQUALS || shape == SHAPE_DEFINES) && !depth && !has_value) {
            has_value = true;
            st.traits |= stores_name(s, i, st.end) * ASSIGNS;
        }
    }
    return st;
}

statement join_heading(source *s, statement heading) {
    uint32_t end = heading.first;
    for (int depth = 0; end < heading.end || depth > 0 || !(s->marks[end] & MARK_STATEMENT);
         end++) {
        uint8_t shape = s->shapes[end];
        bool is_block = shape == SHAPE_OPEN_CURLY && depth;
        if (is_block || shape == SHAPE_END || end - heading.first > LONGEST_HEADING) return heading;
        depth += (shape == SHAPE_OPEN_ROUND) - (shape == SHAPE_CLOSE_ROUND);
    }
    if (end == heading.end) return heading;
    for (uint32_t i = heading.end; i < end; i++) s->marks[i] &= ~MARK_STATEMENT;
    return read_statement(s, heading.first);
}
