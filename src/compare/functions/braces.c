#include "compare/functions/braces.h"

#include <stdlib.h>

enum { LONGEST_SUFFIX = 12 /* Such as `const` or `throws A, B`. */ };

/* For each bracket, its partner; 0 if it has none. */
static uint32_t *match_brackets(const source *s) {
    uint32_t *partners = g_new0(uint32_t, s->count + 1);
    LIST(uint32_t) open = {0};
    for (uint32_t i = 0; i < s->count; i++) {
        uint8_t shape = s->shapes[i];
        if (shape_opens(shape)) *list_push(&open) = i;
        if (!shape_closes(shape) || !open.count) continue;
        uint32_t opener = open.at[--open.count];
        if (shape - SHAPE_CLOSE_ROUND == s->shapes[opener] - SHAPE_OPEN_ROUND) partners[opener] = i;
    }
    g_free(open.at);
    return partners;
}

/* The brace that opens the body of the function named at `i`, or 0. */
static uint32_t body_after(const source *s, const uint32_t *partners, uint32_t i) {
    if (s->shapes[i] > SHAPE_FARTHEST || s->shapes[i + 1] != SHAPE_OPEN_ROUND || !partners[i + 1])
        return 0;
    /* A type or a modifier comes first, which an enum's constant and a call lack. */
    if (s->marks[i] & (MARK_MEMBER | MARK_STATEMENT) || s->shapes[i - 1] == SHAPE_NEW ||
        s->shapes[i - 1] == SHAPE_COMMA || s->shapes[i - 1] == SHAPE_AT)
        return 0;
    uint32_t at = partners[i + 1] + 1, limit = MIN(at + LONGEST_SUFFIX, s->count);
    for (; at < limit && s->shapes[at] != SHAPE_OPEN_CURLY; at++) {
        uint8_t shape = s->shapes[at];
        if (shape_is_symbol(shape) && shape != SHAPE_COMMA && shape != SHAPE_DOT) return 0;
    }
    return at < limit && partners[at] ? at : 0;
}

void add_braced_units(function_list *units, const source *s) {
    if (!has_braced_functions(s->lang)) return;
    g_autofree uint32_t *partners = match_brackets(s);
    size_t known = units->count, next = 0;
    for (uint32_t i = 1, floor = 0; i < s->count; i++) {
        for (; next < known && units->at[next].start <= s->starts[i]; next++)
            floor = MAX(floor, source_token_at(s, units->at[next].end));
        uint32_t brace = i >= floor ? body_after(s, partners, i) : 0;
        if (!brace) continue;
        uint32_t first = i, end = source_end(s, partners[brace]);
        if (next < known && units->at[next].start < s->starts[brace]) continue;
        while (first > floor && !(s->marks[first] & MARK_STATEMENT)) first--;
        *list_push(units) =
            (function_span){s->starts[first], end, .body_start = s->starts[brace],
                            .name_start = s->starts[i], .name_end = source_end(s, i)};
        floor = partners[brace] + 1;
    }
    if (units->count > known)
        qsort(units->at, units->count, sizeof *units->at, function_span_order);
}
