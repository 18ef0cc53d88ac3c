/* Each token gets one rule, or none. Runs of tokens under one rule, and the comments between tokens
 * that no finding holds, are the regions. */
#include "duplicates/left_out.h"

#include <string.h>

enum { STARTS_FINDING = UINT8_MAX - 1, IN_FINDING };

/* Where several rules apply to a token, the most particular says why. */
static int precedence(uint8_t rule) {
    static const uint8_t order[] = {
        [AKIN_QUIET_RAGGED] = 1,     [AKIN_QUIET_SHORT] = 2,   [AKIN_QUIET_COINCIDENCE] = 3,
        [AKIN_QUIET_REPETITION] = 4, [AKIN_QUIET_OVERLAP] = 5, [AKIN_QUIET_DECLARATIONS] = 6,
        [AKIN_QUIET_ACCESSORS] = 7,  [AKIN_QUIET_TABLE] = 8,   [AKIN_QUIET_IMPORTS] = 9,
        [AKIN_QUIET_MARKED] = 10};
    return order[rule];
}

static void add_comments(left_out_list *out, const source *s, uint32_t start, uint32_t end) {
    const char *text = s->file->text;
    while (start < end && g_ascii_isspace(text[start])) start++;
    while (start < end && g_ascii_isspace(text[end - 1])) end--;
    if (end - start > 1)
        *list_push(out) = (akin_left_out){source_region(s, start, end), AKIN_QUIET_COMMENTS};
}

static void list_source(left_out_list *out, const source_set *sources, uint32_t index,
                        const uint8_t *rules) {
    const source *s = &sources->at[index];
    uint32_t byte = 0;
    for (uint32_t i = 0; i < s->count; byte = source_end(s, i++)) {
        if (rules[i] != IN_FINDING) add_comments(out, s, byte, s->starts[i]);
        stretch alone = {index, i, i + 1};
        if (rules[i] < STARTS_FINDING && s->shapes[i] == SHAPE_STRING &&
            stretch_lines(sources, alone) > 1)
            *list_push(out) = (akin_left_out){stretch_region(sources, alone), AKIN_QUIET_STRINGS};
        if (!rules[i] || rules[i] >= STARTS_FINDING || (i && rules[i] == rules[i - 1])) continue;
        stretch run = {index, i, i + 1};
        while (run.end < s->count && rules[run.end] == rules[i]) run.end++;
        *list_push(out) = (akin_left_out){stretch_region(sources, run), rules[i]};
    }
    add_comments(out, s, byte, s->file->length);
}

left_out_list left_out_find(const source_set *sources, const findings *found) {
    g_autofree uint8_t **rules = g_new(uint8_t *, sources->count);
    for (size_t n = 0; n < sources->count; n++) {
        const source *s = &sources->at[n];
        rules[n] = g_malloc(s->count + 1);
        for (uint32_t i = 0; i < s->count; i++) rules[n][i] = source_rule(s, i);
    }
    for (size_t n = 0; n < found->quiet.count; n++) {
        found_quiet q = found->quiet.at[n];
        uint8_t *rule = rules[q.where.source];
        for (uint32_t i = q.where.first; i < q.where.end; i++)
            if (precedence(q.rule) > precedence(rule[i])) rule[i] = q.rule;
    }
    for (size_t n = 0; n < found->copies.count; n++) {
        stretch s = found->copies.at[n].where;
        uint8_t *rule = rules[s.source] + s.first;
        *rule = MAX(*rule, STARTS_FINDING);
        memset(rule + 1, IN_FINDING, stretch_length(s) - 1);
    }
    left_out_list out = {0};
    for (size_t n = 0; n < sources->count; n++) {
        list_source(&out, sources, n, rules[n]);
        g_free(rules[n]);
    }
    return out;
}
