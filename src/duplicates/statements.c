/* Finds where statements start, from brackets, semicolons and line ends alone. An item of a list
 * that has a line to itself counts as one, so that a match can start or end inside a long list. */
#include "duplicates/marking.h"

static bool ends_operand(uint8_t shape) {
    return !shape_is_symbol(shape) || shape_closes(shape) || shape == SHAPE_GREATER ||
           shape == SHAPE_INCREMENT || shape == SHAPE_DECREMENT || shape == SHAPE_COLON ||
           shape == SHAPE_QUESTION || shape == SHAPE_BANG || shape == SHAPE_DOT ||
           shape == SHAPE_BAR;
}

static bool starts_operand(uint8_t shape) {
    switch (shape) {
    case SHAPE_OPEN_ROUND:
    case SHAPE_OPEN_SQUARE:
    case SHAPE_LESS:
    case SHAPE_STAR:
    case SHAPE_AT:
    case SHAPE_HASH:
    case SHAPE_DOLLAR:
    case SHAPE_INCREMENT:
    case SHAPE_DECREMENT: return true;
    default: return !shape_is_symbol(shape);
    }
}

/* `first` is where the statement before token `i` starts. */
static bool line_starts_statement(const source *s, uint32_t first, uint32_t i) {
    uint8_t before = s->shapes[i - 1], shape = s->shapes[i];
    if (before == SHAPE_COMMA || shape_opens(before) || shape_closes(shape)) return true;
    if (shape == SHAPE_HASH || s->shapes[first] == SHAPE_HASH) return true;
    if (s->lang->statements == STATEMENTS_SEMICOLONS) {
        bool is_label = i - first == 2 || s->shapes[first] > SHAPE_THROW;
        return before == SHAPE_COLON && is_label;
    }
    if (before == SHAPE_DOT && s->lang->brackets_calls) return false;
    if (s->lang->statements == STATEMENTS_INDENTED && !s->lang->brackets_calls)
        return ends_operand(before) || starts_operand(shape);
    return ends_operand(before) && starts_operand(shape);
}

void mark_statements(source *s) {
    uint64_t in_round = 0; /* A stack of bits, one for each open bracket. */
    uint32_t first = 0;
    s->marks[0] |= MARK_STATEMENT;
    for (uint32_t i = 1; i < s->count; i++) {
        uint8_t before = s->shapes[i - 1], shape = s->shapes[i];
        if (shape_opens(before)) in_round = in_round << 1 | (before == SHAPE_OPEN_ROUND);
        if (shape_closes(before)) in_round >>= 1;
        bool starts = before == SHAPE_OPEN_CURLY || shape == SHAPE_CLOSE_CURLY ||
                      (before == SHAPE_SEMICOLON && !(in_round & 1));
        if (before == SHAPE_CLOSE_CURLY)
            starts |= !shape_is_symbol(shape) || (s->marks[i] & MARK_LINE && starts_operand(shape));
        if (!starts && s->marks[i] & MARK_LINE)
            starts =
                source_rule(s, i - 1) || source_rule(s, i) || line_starts_statement(s, first, i);
        if (source_rule(s, i) != source_rule(s, i - 1)) starts = true;
        if (!starts) continue;
        s->marks[i] |= MARK_STATEMENT;
        first = i;
    }
}
