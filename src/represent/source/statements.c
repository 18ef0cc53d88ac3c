/* Finds where statements start, from brackets, semicolons and line ends alone. An item of a list
 * that has a line to itself counts as one, so that a match can start or end inside a long list. */
#include "represent/source/marking.h"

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
        bool is_label = i - first == 2 || s->shapes[first] == SHAPE_CASE;
        return before == SHAPE_COLON && is_label;
    }
    if (before == SHAPE_DOT && s->lang->brackets_calls) return false;
    if (s->lang->statements == STATEMENTS_INDENTED && !s->lang->brackets_calls)
        return ends_operand(before) || starts_operand(shape);
    return ends_operand(before) && starts_operand(shape);
}

/* Most statements end after a semicolon or a brace, or at a line end. Only those places, and round
 * and square brackets, need a look. */
static uint32_t places_to_look(const source *s, uint32_t i) {
    bytes before = bytes_at(s->shapes + i - 1), marks = bytes_at(s->marks + i);
    return bits_where((before - SHAPE_OPEN_ROUND <= SHAPE_CLOSE_CURLY - SHAPE_OPEN_ROUND) |
                      (before == SHAPE_SEMICOLON) | (bytes_at(s->shapes + i) == SHAPE_CLOSE_CURLY) |
                      ((marks & MARK_LINE) != 0) |
                      ((marks ^ bytes_at(s->marks + i - 1)) >= 1 << MARK_RULE_SHIFT));
}

/* `first` is where the statement before token `i` starts. */
static bool starts_statement(const source *s, uint32_t first, uint32_t i, bool in_round) {
    uint8_t before = s->shapes[i - 1], shape = s->shapes[i];
    if ((before == SHAPE_OPEN_CURLY) | (shape == SHAPE_CLOSE_CURLY) |
        ((before == SHAPE_SEMICOLON) & !in_round) | (source_rule(s, i) != source_rule(s, i - 1)))
        return true;
    if (before == SHAPE_CLOSE_CURLY && !shape_is_symbol(shape)) return true;
    if (!(s->marks[i] & MARK_LINE)) return false;
    return source_rule(s, i) || (before == SHAPE_CLOSE_CURLY && starts_operand(shape)) ||
           line_starts_statement(s, first, i);
}

void mark_statements(source *s) {
    uint64_t in_round = 0; /* A stack of bits, one for each open bracket. */
    uint32_t first = 0;
    s->marks[0] |= MARK_STATEMENT;
    for (uint32_t from = 1; from < s->count; from += BYTES_WIDTH) {
        for (uint32_t places = places_to_look(s, from); places; places &= places - 1) {
            uint32_t i = from + bits_before(places);
            uint8_t before = s->shapes[i - 1];
            in_round = (in_round << shape_opens(before) | (before == SHAPE_OPEN_ROUND)) >>
                       shape_closes(before);
            bool starts = starts_statement(s, first, i, in_round & 1);
            s->marks[i] |= starts * MARK_STATEMENT;
            first = starts ? i : first;
        }
    }
}
