/* Each token gets one rule, or none. Runs of tokens under one rule, and the comments between tokens
 * that no finding holds, are the regions. */
#include "decide/duplicates/left_out.h"

#include "represent/source/errand.h"
#include "shards/paging.h"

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
    const source *s = source_at(sources, index);
    paging_touch(s->file->text, s->file->length);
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

static void apply_quiet(uint8_t *rules, const quiet_list *quiet, uint32_t index) {
    size_t n = FIRST_WHERE(i, 0, quiet->count, quiet->at[i].where.source >= index);
    for (; n < quiet->count && quiet->at[n].where.source == index; n++) {
        found_quiet q = quiet->at[n];
        for (uint32_t i = q.where.first; i < q.where.end; i++)
            if (precedence(q.rule) > precedence(rules[i])) rules[i] = q.rule;
    }
}

static void apply_findings(uint8_t *rules, const copy_list *copies, uint32_t index) {
    size_t n = FIRST_WHERE(i, 0, copies->count, copies->at[i].where.source >= index);
    for (; n < copies->count && copies->at[n].where.source == index; n++) {
        stretch s = copies->at[n].where;
        rules[s.first] = MAX(rules[s.first], STARTS_FINDING);
        memset(rules + s.first + 1, IN_FINDING, stretch_length(s) - 1);
    }
}

/* An address means nothing to another process, so in the summary each file is a number. */
static void list_sources(void *context, const errand *e) {
    const findings *found = context;
    left_out_list out = {0};
    for (uint32_t n = e->first; n < e->end; n++) {
        const source *s = source_at(e->sources, n);
        g_autofree uint8_t *rules = g_malloc(s->count + 1);
        for (uint32_t i = 0; i < s->count; i++) rules[i] = source_rule(s, i);
        apply_quiet(rules, &found->quiet, n);
        apply_findings(rules, &found->copies, n);
        size_t first = out.count;
        list_source(&out, e->sources, n, rules);
        for (size_t i = first; i < out.count; i++) out.at[i].region.file = GUINT_TO_POINTER(n);
    }
    summarise_list(e->out, &out);
}

static int by_source(const void *a, const void *b) {
    return ORDER(((const found_quiet *)a)->where.source, ((const found_quiet *)b)->where.source);
}

bool left_out_find(left_out_list *out, findings *found, const shelf *from) {
    list_sort(&found->quiet, by_source);
    errand_plan plan = {NULL, 0, found, list_sources, .starts = &from->batches};
    if (!errands_gather(out, &plan, from)) return false;
    for (size_t i = 0; i < out->count; i++)
        out->at[i].region.file = from->files[GPOINTER_TO_UINT(out->at[i].region.file)];
    return true;
}
