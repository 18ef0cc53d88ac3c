/* Gives passages their files, lines and columns. */
#include "base/order.h"
#include "explain/evidence/passages.h"

#include <stdlib.h>

/* A place in a file. Moving forward costs only the distance. */
typedef struct {
    const akin_file *file;
    uint32_t offset, line, column;
} place;

static void move_to(place *at, const akin_file *file, uint32_t offset) {
    if (at->file != file || offset < at->offset) *at = (place){file, 0, 1, 1};
    while (at->offset < offset) {
        bool ends_line = file->text[at->offset++] == '\n';
        bool starts_character = (file->text[at->offset] & 0xc0) != 0x80;
        at->line += ends_line;
        at->column = ends_line ? 1 : at->column + starts_character;
    }
}

static akin_region region_of(place *at, const program *p, token_span span) {
    akin_region r = {
        .file = &p->submission->files[program_file_of(p, span.first)],
        .start = p->tokens.at[span.first].start,
        .end = p->tokens.at[span.last].end,
    };
    /* Two passages may meet inside one use of a macro. */
    if (at->file == r.file && at->offset >= r.start && at->offset + 1 < r.end)
        r.start = at->offset + 1;
    move_to(at, r.file, r.start);
    r.first_line = at->line;
    r.first_column = at->column;
    move_to(at, r.file, r.end - 1);
    r.last_line = at->line;
    r.last_column = at->column;
    return r;
}

akin_region region_of_span(const program *p, token_span span) {
    return region_of(&(place){0}, p, span);
}

/* The first token of a file that ends after `offset`, or the file's end. */
static uint32_t token_after(const program *p, const akin_file *file, uint32_t offset) {
    const uint32_t *bounds = &p->file_tokens[file - p->submission->files];
    return FIRST_WHERE(i, bounds[0], bounds[1], p->tokens.at[i].end > offset);
}

token_span span_of_region(const program *p, const akin_region *region) {
    uint32_t first = token_after(p, region->file, region->start);
    return (token_span){first, MAX(token_after(p, region->file, region->end), first + 1) - 1};
}

uint32_t tokens_in_span(const program *p, token_span span) {
    uint32_t count = 0;
    for (uint32_t i = span.first; i != span.last + 1; i++) count += token_counts(&p->tokens.at[i]);
    return count;
}

typedef struct {
    token_span span;
    akin_region *region;
} placing;

static int by_start(const void *a, const void *b) {
    return ((const placing *)a)->span.first < ((const placing *)b)->span.first ? -1 : 1;
}

static void place_regions(placing *list, size_t count, const program *p) {
    qsort(list, count, sizeof *list, by_start);
    place at = {0};
    for (size_t i = 0; i < count; i++) *list[i].region = region_of(&at, p, list[i].span);
}

static int by_side_a(const void *a, const void *b) {
    const akin_region *x = &((const akin_match *)a)->a, *y = &((const akin_match *)b)->a;
    return ORDER(x->file, y->file) ?: ORDER(x->start, y->start);
}

akin_evidence *evidence_find(const program *a, const program *b, const common_code *common) {
    /* The search is not symmetric, so the content picks which side leads. */
    bool flip = a->identity > b->identity;
    const program *sides[2] = {flip ? b : a, flip ? a : b};
    passage_list found = find_passages(sides, common);
    size_t count = found.count;

    akin_evidence *evidence = g_malloc0(sizeof *evidence + count * sizeof(akin_match));
    akin_match *matches = (akin_match *)(evidence + 1);
    *evidence =
        (akin_evidence){matches, count, .a_tokens = a->own_tokens, .b_tokens = b->own_tokens};
    g_autofree placing *in_a = g_new(placing, count + 1);
    g_autofree placing *in_b = g_new(placing, count + 1);
    for (size_t i = 0; i < count; i++) {
        in_a[i] = (placing){found.at[i].side[flip], &matches[i].a};
        in_b[i] = (placing){found.at[i].side[!flip], &matches[i].b};
        evidence->a_matched += matches[i].a_tokens = tokens_in_span(a, in_a[i].span);
        evidence->b_matched += matches[i].b_tokens = tokens_in_span(b, in_b[i].span);
    }
    place_regions(in_a, count, a);
    place_regions(in_b, count, b);
    qsort(matches, count, sizeof *matches, by_side_a);
    g_free(found.at);
    return evidence;
}

unsigned matched_percent(const akin_evidence *e) {
    uint64_t matched = (uint64_t)e->a_matched + e->b_matched;
    return matched ? (unsigned)(100 * matched / ((uint64_t)e->a_tokens + e->b_tokens)) : 0;
}

void akin_evidence_free(akin_evidence *evidence) { g_free(evidence); }
