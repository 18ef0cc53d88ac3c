/* Walks away from the seeds a statement at a time, in each direction. Where the two differ, it
 * takes the smallest gap after which they agree again, until gaps have cost more than agreement
 * gained. Any name matches any other here: pieces.c weighs them. */
#include "compare/fragments/align.h"

#include <string.h>

enum {
    GAP_STATEMENTS = 3, /* The most on one side of a gap. */
    GAP_TOKENS = 60,
    PATIENCE = 40,    /* How many more tokens may differ than agree before the walk ends. */
    LONG_TABLE = 200, /* The walk also ends this many tokens into tables. */
    SURE_MATCH = 12,  /* Fewer tokens than this resume a walk only if they are mostly the same. */
};

typedef struct {
    alignment *out;
    bool forwards;
    uint32_t at[2], limit[2];
} walk;

/* The far end of the next statement on one side, or `from` if there is none to be had. */
static uint32_t advance(const walk *w, int side, uint32_t from) {
    const source *s = w->out->sides[side];
    if (from == w->limit[side]) return from;
    uint32_t to = w->forwards ? statement_end(s, from) : statement_start(s, from - 1);
    if (w->forwards ? to > w->limit[side] : to < w->limit[side]) return from;
    bool marked = source_rule(s, MIN(from, to)) == AKIN_QUIET_MARKED ||
                  source_rule(s, MAX(from, to) - 1) == AKIN_QUIET_MARKED;
    return marked ? from : to;
}

static uint32_t distance(uint32_t a, uint32_t b) { return MAX(a, b) - MIN(a, b); }

/* A bit for each of sixteen tokens that differs in shape, or lies under a mark. */
static uint32_t differing_bits(const source *a, ptrdiff_t i, const source *b, ptrdiff_t j) {
    bytes x = bytes_at(a->shapes + i), y = bytes_at(b->shapes + j);
    return bits_where(((x != y) & ((x | y) > SHAPE_TYPE)) |
                      (bytes_at(a->marks + i) >> MARK_RULE_SHIFT == AKIN_QUIET_MARKED) |
                      (bytes_at(b->marks + j) >> MARK_RULE_SHIFT == AKIN_QUIET_MARKED));
}

/* The length of the statements that agree next, or 0. One side's may be several of the other's,
 * as layout can decide where a statement starts. */
static uint32_t agreeing(const walk *w, const uint32_t at[2]) {
    const source *a = w->out->sides[0], *b = w->out->sides[1];
    uint32_t room = MIN(distance(at[0], w->limit[0]), distance(at[1], w->limit[1]));
    for (ptrdiff_t done = 0; done < room; done += BYTES_WIDTH) {
        ptrdiff_t offset = w->forwards ? done : -done - BYTES_WIDTH, i = at[0] + offset,
                  j = at[1] + offset;
        uint32_t stops = differing_bits(a, i, b, j);
        uint32_t ends = statement_bits(a, i + w->forwards) & statement_bits(b, j + w->forwards);
        uint32_t agree = w->forwards ? bits_before(stops) : bits_after(stops);
        uint32_t length = 1 + (w->forwards ? bits_before(ends) : bits_after(ends));
        if (length <= agree) return done + length <= room ? done + length : 0;
        if (stops) break;
    }
    return 0;
}

static bool resumes(const walk *w, const uint32_t at[2]) {
    uint32_t length = agreeing(w, at), changed = 0;
    if (!length || length >= SURE_MATCH) return length;
    uint32_t back = w->forwards ? 0 : length;
    const uint32_t *a = w->out->sides[0]->labels + at[0] - back,
                   *b = w->out->sides[1]->labels + at[1] - back;
    for (uint32_t i = 0; i < length; i++) changed += a[i] != b[i];
    return 2 * changed <= length;
}

/* Finds the gap of the fewest statements after which the two sides agree. */
static bool find_gap(const walk *w, uint32_t after[2]) {
    uint32_t stops[2][GAP_STATEMENTS + 1];
    int counts[2] = {0, 0};
    for (int side = 0; side < 2; side++) {
        uint32_t *stop = stops[side];
        for (*stop = w->at[side]; counts[side] < GAP_STATEMENTS; counts[side]++, stop++) {
            stop[1] = advance(w, side, *stop);
            if (stop[1] == *stop || distance(stop[1], w->at[side]) > GAP_TOKENS) break;
        }
    }
    static const uint8_t tries[][2] = {{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2},
                                       {2, 1}, {1, 2}, {2, 2}, {3, 0}, {0, 3},
                                       {3, 1}, {1, 3}, {3, 2}, {2, 3}, {3, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
        if (tries[i][0] > counts[0] || tries[i][1] > counts[1]) continue;
        after[0] = stops[0][tries[i][0]];
        after[1] = stops[1][tries[i][1]];
        if (resumes(w, after)) return true;
    }
    return false;
}

static void take_step(walk *w, const uint32_t to[2], bool is_gap) {
    const uint32_t *first = w->forwards ? w->at : to;
    *list_push(&w->out->steps) = (step){{first[0], first[1]}, is_gap};
    memcpy(w->at, to, sizeof w->at);
}

static void walk_on(walk *w) {
    for (uint32_t debt = 0, in_tables = 0; in_tables < LONG_TABLE;) {
        uint32_t length = agreeing(w, w->at), to[2];
        if (length) {
            for (int side = 0; side < 2; side++)
                to[side] = w->forwards ? w->at[side] + length : w->at[side] - length;
            w->out->matched += length;
            debt -= MIN(debt, length / 2);
            akin_quiet_rule rule = source_rule(w->out->sides[0], MIN(w->at[0], to[0]));
            in_tables = rule ? in_tables + (rule == AKIN_QUIET_TABLE) * length : 0;
        } else {
            if (debt > PATIENCE || !find_gap(w, to)) return;
            debt += MAX(distance(to[0], w->at[0]), distance(to[1], w->at[1])) + PATIENCE / 4;
        }
        take_step(w, to, !length);
    }
}

void align(alignment *out, const source_set *sources, const uint32_t in[2], const uint32_t at[2]) {
    out->steps.count = out->matched = 0;
    for (int side = 0; side < 2; side++) {
        out->sources[side] = in[side];
        out->sides[side] = source_at(sources, in[side]);
    }
    /* In one file, the earlier side may reach the later one's start, but no further. */
    bool one_file = in[0] == in[1];
    int later = at[1] > at[0];
    walk back = {out, false, {at[0], at[1]}, {0, 0}};
    if (one_file) back.limit[later] = statement_end(out->sides[0], at[!later]);
    walk_on(&back);
    for (size_t i = 0, j = out->steps.count; i + 1 < j; i++, j--) {
        step first = out->steps.at[i];
        out->steps.at[i] = out->steps.at[j - 1];
        out->steps.at[j - 1] = first;
    }
    walk forth = {out, true, {at[0], at[1]}, {out->sides[0]->count, out->sides[1]->count}};
    if (one_file) forth.limit[!later] = back.at[later];
    walk_on(&forth);
    *list_push(&out->steps) = (step){{forth.at[0], forth.at[1]}, true};
}
