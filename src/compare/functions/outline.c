#include "compare/functions/outline.h"

#include "base/label.h"

static bool is_punctuation(uint32_t label) {
    return label == '{' || label == '}' || label == ';' || label == ')' || label == ',';
}

/* Members, what is called, types and constants belong to the code around the function. */
static void find_words(uint32_t *restrict words, body b) {
    const source *s = b.source;
    for (uint32_t i = b.first; i < b.end; i++) {
        uint32_t stays = (s->shapes[i] > SHAPE_FARTHEST) |
                         !!(s->marks[i] & (MARK_MEMBER | MARK_CAPITAL)) |
                         (s->shapes[i + 1] == SHAPE_OPEN_ROUND);
        *words++ = s->labels[i] & -stays;
    }
}

static inline uint32_t extend(uint32_t hash, uint32_t value) {
    return ((hash << 5 | hash >> 27) ^ (value + 1)) * 0x9e3779b1U;
}

/* Where a list breaks its lines makes no difference, nor whether braces follow `if (...)` or
 * `else`. `in_list` has a bit for each open bracket. */
static uint32_t end_of_statement(body b, uint32_t i, uint64_t *in_list) {
    const source *s = b.source;
    bool has_head = shape_steers(s->shapes[i]) && s->shapes[i + 1] == SHAPE_OPEN_ROUND;
    bool is_else = s->labels[i] == label_of("else", 4);
    for (;;) {
        uint8_t shape = s->shapes[i++];
        bool opens = shape_opens(shape);
        *in_list =
            (*in_list << opens >> shape_closes(shape)) | (opens & (shape != SHAPE_OPEN_CURLY));
        if (i == b.end) return i;
        if (*in_list & 1) continue;
        if (s->marks[i] & MARK_STATEMENT && shape != SHAPE_COMMA) return i;
        if ((is_else || (has_head && shape == SHAPE_CLOSE_ROUND)) && !shape_is_symbol(s->shapes[i]))
            return i;
    }
}

void outline_read(outline *out, body b) {
    const source *s = b.source;
    uint32_t count = b.end - b.first;
    out->labels = s->labels + b.first;
    out->shapes = s->shapes + b.first;
    out->marks = s->marks + b.first;
    list_reserve(&out->words, count);
    out->words.count = count;
    find_words(out->words.at, b);

    out->statements.count = 0;
    uint64_t in_list = 0;
    for (uint32_t first = 0, end; first < count; first = end) {
        end = end_of_statement(b, b.first + first, &in_list) - b.first;
        /* Braces and semicolons are often optional. */
        uint32_t last = end;
        while (first < last && is_punctuation(out->labels[first])) first++;
        while (last > first && out->labels[last - 1] != ')' &&
               is_punctuation(out->labels[last - 1]))
            last--;
        statement made = {first, last - first, 0, 0};
        for (uint32_t i = first; i < last; i++) {
            made.shape = extend(made.shape, blind_shape(out->shapes[i]));
            made.wording = extend(made.wording, out->words.at[i]);
        }
        if (made.length) *list_push(&out->statements) = made;
    }
}

void outline_clear(outline *o) {
    g_free(o->words.at);
    g_free(o->statements.at);
}
