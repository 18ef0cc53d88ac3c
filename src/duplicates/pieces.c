/* Each step is weighed by how much it says for a copy. The pieces are then the runs of whole
 * statements with balanced brackets whose weights, less a price for each piece, add up to most. */
#include "duplicates/pieces.h"

#include "base/label.h"

#include <string.h>

/* A token that is the same on both sides weighs 1. */
enum {
    NEW_VARIABLE = 1, /* A variable that has another name, where it first occurs. */
    NEW_MEMBER = -4,  /* The same for a member or a function: these say what the code does. */
    CHANGED_LITERAL = -2,
    CONFLICT = -4, /* A name that stood for another before. */
    GAP = -6,      /* And half a point for each token of its longer side. */
    BARRIER = -(1 << 20),
};

typedef struct {
    int32_t depth, indent;
} level;

struct weighed_step {
    int32_t weight;
    uint32_t shape;  /* A hash. */
    uint32_t tokens; /* Those that match and count towards a fragment's size. */
    uint32_t active; /* Those of them that are under no rule. */
    bool identical;
    level before[2];     /* On each side. */
    int32_t lowest[2];   /* The least depth within it. */
    int64_t total, best; /* Over the steps before it: all weights; those of the best pieces. */
    uint32_t from;       /* Where the piece starts that ends before it, or NO_PIECE. */
};

enum { NO_PIECE = INT32_MAX };

/* The best place so far to start a piece at one level. */
struct opening {
    uint32_t step;
    int64_t worth;
};

static int weigh_name(renaming *names, const source *a, uint32_t i, const source *b, uint32_t j) {
    bool same = a->labels[i] == b->labels[j];
    if (a->shapes[i] == SHAPE_TYPE || b->shapes[j] == SHAPE_TYPE) return same;
    names_verdict verdict = renaming_pair(names, a, i, b, j);
    if (verdict == NAMES_CONFLICT) return CONFLICT;
    if (same) return 1;
    bool is_member = a->marks[i] & MARK_MEMBER || a->shapes[i + 1] == SHAPE_OPEN_ROUND ||
                     (a->lang->brackets_calls && a->lengths[i] > 2 &&
                      g_ascii_isupper(a->file->text[a->starts[i]])) ||
                     (!a->lang->brackets_calls && a->marks[i] & MARK_STATEMENT &&
                      a->shapes[i + 1] != SHAPE_EQUALS);
    if (verdict == NAMES_KNOWN) return !is_member;
    return is_member ? NEW_MEMBER : NEW_VARIABLE;
}

static void weigh_match(struct weighed_step *w, renaming *names, const alignment *al,
                        const step *st) {
    const source *a = al->sides[0], *b = al->sides[1];
    uint32_t shape = 0;
    w->identical = true;
    for (uint32_t i = st->at[0], j = st->at[1]; i < st[1].at[0]; i++, j++) {
        bool same = a->labels[i] == b->labels[j];
        w->identical &= same;
        shape = shape * 0x01000193U + shape_loosely(a->shapes[i]);
        akin_quiet_rule x = source_rule(a, i), y = source_rule(b, j);
        if ((x && x != AKIN_QUIET_DECLARATIONS) || (y && y != AKIN_QUIET_DECLARATIONS)) {
            w->weight -= !same;
            continue;
        }
        w->tokens++;
        w->active += !x && !y;
        if (shape_is_name(a->shapes[i])) {
            w->weight += weigh_name(names, a, i, b, j);
        } else {
            w->weight += same ? 1 : CHANGED_LITERAL;
        }
    }
    w->shape = shape;
}

/* Sets the least depth within a step, and the level after it. */
static void follow_brackets(struct weighed_step *w, const source *s, int side, const step *st) {
    int32_t depth = w->before[side].depth, lowest = depth;
    for (uint32_t i = st->at[side]; i < st[1].at[side]; i++) {
        depth += shape_opens(s->shapes[i]) - shape_closes(s->shapes[i]);
        lowest = MIN(lowest, depth);
    }
    w->lowest[side] = lowest;
    w[1].before[side].depth = depth;
}

/* Where blocks are made by indentation, a word such as `end` belongs to the block that it ends. */
static int32_t indent_of(const source *s, uint32_t i, int32_t previous) {
    if (s->lang->statements != STATEMENTS_INDENTED) return 0;
    if (!(s->marks[i] & MARK_LINE)) return previous;
    return 2 * (int32_t)source_indent(s, i) + (s->shapes[i] == SHAPE_CLOSING_WORD);
}

static bool in_one_class(const alignment *a, const step *st, function_classes reported) {
    uint32_t class = reported.at(reported.context, a->sources[0], st->at[0]);
    return class && class == reported.at(reported.context, a->sources[1], st->at[1]);
}

static void weigh_steps(cutter *c, const alignment *a, function_classes reported) {
    size_t count = a->steps.count;
    list_reserve(&c->steps, count);
    memset(c->steps.at, 0, count * sizeof *c->steps.at);
    renaming_reset(&c->names, a->matched);
    for (size_t n = 0; n < count; n++) {
        struct weighed_step *w = &c->steps.at[n];
        const step *st = &a->steps.at[n];
        for (int side = 0; side < 2; side++)
            w->before[side].indent =
                indent_of(a->sides[side], st->at[side], n ? w[-1].before[side].indent : 0);
        if (n + 1 == count) break;
        for (int side = 0; side < 2; side++) follow_brackets(w, a->sides[side], side, st);
        if (in_one_class(a, st, reported)) {
            w->weight = BARRIER;
        } else if (st->is_gap) {
            w->weight = GAP - (int32_t)MAX(st[1].at[0] - st->at[0], st[1].at[1] - st->at[1]) / 2;
        } else {
            weigh_match(w, &c->names, a, st);
        }
        w[1].total = w->total + w->weight;
    }
}

/* Whether a piece from `first` up to `here` ends where a block of its own is complete. */
static bool may_end(const struct weighed_step *first, const struct weighed_step *here) {
    for (int side = 0; side < 2; side++)
        if (here->before[side].depth != first->before[side].depth ||
            here->before[side].indent > first->before[side].indent)
            return false;
    return true;
}

/* Whether a piece from `first` would leave its block if it took in `here`. */
static bool must_end(const struct weighed_step *first, const struct weighed_step *here) {
    for (int side = 0; side < 2; side++) {
        level start = first->before[side], now = here->before[side];
        if (here->lowest[side] < start.depth ||
            (now.depth == start.depth && now.indent < start.indent))
            return true;
    }
    return false;
}

static void offer_opening(cutter *c, uint32_t n) {
    const struct weighed_step *w = &c->steps.at[n];
    struct opening here = {n, w->best - w->total};
    struct opening *top = c->openings.count ? &c->openings.at[c->openings.count - 1] : NULL;
    if (!top || memcmp(c->steps.at[top->step].before, w->before, sizeof w->before) != 0) {
        *list_push(&c->openings) = here;
    } else if (here.worth >= top->worth) {
        *top = here;
    }
}

/* Whether the step before this one is a heading such as `case 1:`. */
static bool ends_in_label(const alignment *a, uint32_t n) {
    return a->sides[0]->shapes[a->steps.at[n].at[0] - 1] == SHAPE_COLON;
}

/* Sets `best` and `from` for the steps from `first` to `end`. */
static void choose(cutter *c, const alignment *a, uint32_t first, uint32_t end, int64_t price) {
    c->openings.count = 0;
    for (uint32_t n = first; n <= end; n++) {
        struct weighed_step *w = &c->steps.at[n];
        w->best = n == first ? 0 : w[-1].best;
        w->from = NO_PIECE;
        while (c->openings.count) {
            const struct opening *top = &c->openings.at[c->openings.count - 1];
            const struct weighed_step *start = &c->steps.at[top->step];
            int64_t worth = top->worth + w->total - price;
            if (worth > w->best && may_end(start, w) && !ends_in_label(a, n)) {
                w->best = worth;
                w->from = top->step;
            }
            if (n < end && !must_end(start, w)) break;
            c->openings.count--;
        }
        bool closes = a->sides[0]->shapes[a->steps.at[n].at[0]] == SHAPE_CLOSING_WORD;
        if (n < end && !closes && !must_end(w, w)) offer_opening(c, n);
    }
}

/* Whether this is the first step of its shape since the table was cleared. */
static bool is_novel(cutter *c, uint32_t shape) {
    size_t mask = c->seen.count - 1, at = mix(0, shape) & mask;
    while (c->seen.at[at] && c->seen.at[at] != shape) at = (at + 1) & mask;
    bool novel = !c->seen.at[at];
    c->seen.at[at] = shape;
    return novel;
}

static akin_quiet_rule judge(cutter *c, const alignment *a, const source_set *sources, piece p) {
    c->seen.count = (size_t)2 << g_bit_storage(p.end - p.first);
    list_reserve(&c->seen, c->seen.count);
    memset(c->seen.at, 0, c->seen.count * sizeof *c->seen.at);
    int64_t tokens = 0, active = 0, least = sources->least_tokens;
    int64_t declared = 0, weight = 0, novel = 0; /* Weights: of declarations, of the rest. */
    bool identical = true;
    for (const struct weighed_step *w = c->steps.at + p.first; w < c->steps.at + p.end; w++) {
        tokens += w->tokens;
        active += w->active;
        identical &= w->identical;
        if (w->tokens && !w->active) {
            declared += w->weight;
        } else {
            weight += w->weight;
            if (w->weight < 0 || is_novel(c, w->shape)) novel += w->weight;
        }
    }
    if (tokens < least) return AKIN_QUIET_SHORT;
    for (int side = 0; side < 2; side++)
        if (stretch_lines(sources, alignment_side(a, side, p.first, p.end)) < sources->least_lines)
            return AKIN_QUIET_SHORT;
    if (5 * active < 3 * least || 4 * active < tokens) return AKIN_QUIET_DECLARATIONS;
    if (identical && a->sources[0] != a->sources[1]) return AKIN_QUIET_NONE;
    if (identical)
        return 5 * (novel + declared) < 2 * least ? AKIN_QUIET_REPETITION : AKIN_QUIET_NONE;
    declared = MIN(declared, least / 4);
    if (weight + declared < least || 2 * weight < active) return AKIN_QUIET_COINCIDENCE;
    return 5 * (novel + declared) < 4 * least ? AKIN_QUIET_REPETITION : AKIN_QUIET_NONE;
}

/* An exact copy is not called renamed because the statements beside it happen to look alike. */
static piece exact_core(cutter *c, const alignment *a, const source_set *sources, piece p) {
    const struct weighed_step *steps = c->steps.at;
    piece core = {p.first, p.first, AKIN_QUIET_NONE};
    for (uint32_t first = p.first, end; first < p.end; first = end + 1) {
        for (end = first; end < p.end && steps[end].identical;) end++;
        if (steps[end].total - steps[first].total > steps[core.end].total - steps[core.first].total)
            core = (piece){first, end, AKIN_QUIET_NONE};
    }
    int64_t rest =
        steps[p.end].total - steps[core.end].total + steps[core.first].total - steps[p.first].total;
    if (core.first == core.end || 4 * rest > sources->least_tokens) return p;
    if (!may_end(&steps[core.first], &steps[core.end])) return p;
    for (uint32_t n = core.first; n < core.end; n++)
        if (must_end(&steps[core.first], &steps[n])) return p;
    return ends_in_label(a, core.end) || judge(c, a, sources, core) ? p : core;
}

void cut_pieces(cutter *c, const alignment *a, const source_set *sources,
                function_classes reported) {
    c->pieces.count = 0;
    weigh_steps(c, a, reported);
    uint32_t last = a->steps.count - 1;
    choose(c, a, 0, last, sources->least_tokens * 3 / 5);
    for (uint32_t end = last; end;) {
        uint32_t first = c->steps.at[end].from;
        if (first == NO_PIECE) {
            end--;
            continue;
        }
        piece p = {first, end, AKIN_QUIET_NONE};
        p.rule = judge(c, a, sources, p);
        *list_push(&c->pieces) = p.rule ? p : exact_core(c, a, sources, p);
        end = first;
    }
}

void cutter_free(cutter *c) {
    g_free(c->pieces.at);
    g_free(c->steps.at);
    g_free(c->openings.at);
    g_free(c->seen.at);
    renaming_free(&c->names);
}
