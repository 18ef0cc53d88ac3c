#include "compare/fragments/weights.h"

#include "base/label.h"
#include "compare/fragments/blocks.h"

#include <string.h>

/* A token weighs 1 if it is the same on both sides, or a variable that is renamed consistently. */
enum {
    NEW_TERM = -4, /* A term that has another name, where it first occurs. Later it weighs 0. */
    CHANGED_LITERAL = -2,
    CONFLICT = -4, /* A name that stood for another before. */
    GAP = -6,      /* And half a point for each token of its longer side. */
    BARRIER = -(1 << 20),
};

enum { LONG_STRING = 24, TOKENS_PER_LITERAL = 18 };

/* Members, functions, types, constants and commands say what code does. Variables do not. */
static bool is_term(const source *s, uint32_t i) {
    if (s->marks[i] & MARK_MEMBER || s->shapes[i + 1] == SHAPE_OPEN_ROUND) return true;
    if (!s->lang->brackets_calls)
        return s->marks[i] & MARK_STATEMENT && s->shapes[i + 1] != SHAPE_EQUALS;
    return source_is_capitalised(s, i);
}

static void weigh_name(weighed_step *w, renaming *names, const source *a, uint32_t i,
                       const source *b, uint32_t j) {
    bool same = a->labels[i] == b->labels[j];
    bool is_type = a->shapes[i] == SHAPE_TYPE || b->shapes[j] == SHAPE_TYPE;
    names_verdict verdict = is_type ? NAMES_KNOWN : renaming_pair(names, a, i, b, j);
    w->weight += verdict == NAMES_CONFLICT ? CONFLICT : 1;
    w->is_consistent &= verdict != NAMES_CONFLICT;
    if (verdict == NAMES_CONFLICT || (same && verdict == NAMES_KNOWN) ||
        !(is_type || is_term(a, i) || is_term(b, j)))
        return;
    w->kept_terms += same;
    w->changed_terms += !same && verdict == NAMES_NEW;
    if (!same) w->term_cost += verdict == NAMES_NEW ? 1 - NEW_TERM : 1;
}

static void weigh_match(weighed_step *w, renaming *names, const alignment *al, const step *st) {
    const source *a = al->sides[0], *b = al->sides[1];
    uint32_t shape = 0, text = 0;
    w->identical = w->is_consistent = true;
    for (uint32_t i = st->at[0], j = st->at[1]; i < st[1].at[0]; i++, j++) {
        bool same = a->labels[i] == b->labels[j];
        w->identical &= same;
        shape = shape * 0x01000193U + shape_loosely(a->shapes[i]);
        text = text * 0x01000193U + a->labels[i];
        akin_quiet_rule x = source_rule(a, i), y = source_rule(b, j);
        if ((x && x != AKIN_QUIET_DECLARATIONS) || (y && y != AKIN_QUIET_DECLARATIONS)) {
            w->weight -= !same;
            continue;
        }
        w->tokens++;
        w->active += !x && !y;
        if (shape_is_name(a->shapes[i])) {
            weigh_name(w, names, a, i, b, j);
        } else {
            w->weight++;
            w->literal_cost += same ? 0 : 1 - CHANGED_LITERAL;
            if (same && a->shapes[i] == SHAPE_STRING)
                w->texts += MIN(a->lengths[i], LONG_STRING) / 2;
        }
    }
    w->key = w->identical ? text : shape;
}

/* Sets the least depth within a step, and the level after it. */
static void follow_brackets(weighed_step *w, const source *s, int side, const step *st) {
    int32_t depth = w->before[side].depth, lowest = depth;
    for (uint32_t i = st->at[side]; i < st[1].at[side]; i++) {
        depth += shape_opens(s->shapes[i]) - shape_closes(s->shapes[i]);
        lowest = MIN(lowest, depth);
    }
    w->lowest[side] = lowest;
    w[1].before[side].depth = depth;
}

static void forget_keys(scales *s, size_t steps) {
    s->seen.count = (size_t)2 << g_bit_storage(steps);
    list_reserve(&s->seen, s->seen.count);
    memset(s->seen.at, 0, s->seen.count * sizeof *s->seen.at);
}

/* Whether this is the first step with its key since the table was cleared. */
static bool is_novel(scales *s, uint32_t key) {
    size_t mask = s->seen.count - 1, at = mix(0, key) & mask;
    while (s->seen.at[at] && s->seen.at[at] != key) at = (at + 1) & mask;
    bool novel = !s->seen.at[at];
    s->seen.at[at] = key;
    return novel;
}

/* Where calls have no brackets, as in assembly, what a term is can only be guessed. */
static bool terms_are_marked(const scales *s) { return s->aligned->sides[0]->lang->brackets_calls; }

static bool in_one_file(const scales *s) {
    return s->aligned->sources[0] == s->aligned->sources[1];
}

typedef enum { RUN_DOUBTFUL, RUN_TELLING, RUN_REWORDED } run_verdict;

/* Whether a run without gaps is too long and varied to have one shape by chance. Code that is alike
 * by idiom shares the idiom's terms, so less is needed of a run that shares next to none. */
static run_verdict judge_run(scales *s, const weighed_step *first, const weighed_step *end,
                             int64_t least) {
    forget_keys(s, end - first);
    int64_t evidence = 0, varied = 0, kept = 0, changed = 0;
    for (const weighed_step *w = first; w < end; w++) {
        kept += w->kept_terms;
        changed += w->changed_terms;
        if (!w->tokens || !is_novel(s, w->key)) continue;
        varied += w->weight;
        if (w->active) evidence += w->weight - w->literal_cost + w->texts;
    }
    int64_t most_kept = in_one_file(s) ? 0 : changed / 4;
    bool is_reworded = terms_are_marked(s) && changed > 2 && kept <= most_kept;
    if (is_reworded && 10 * varied >= 9 * least) return RUN_REWORDED;
    return 5 * evidence >= 8 * least ? RUN_TELLING : RUN_DOUBTFUL;
}

/* Changed terms count against a match, except in a run that is a copy whatever its names. */
static void charge_for_changes(scales *s, int64_t least) {
    weighed_step *last = s->steps.at + s->steps.count - 1;
    for (weighed_step *w = s->steps.at; w < last;) {
        weighed_step *end = w + 1;
        while (w->is_consistent && end->is_consistent) end++;
        run_verdict verdict = w->is_consistent ? judge_run(s, w, end, least) : RUN_DOUBTFUL;
        for (; w < end; w++) {
            if (verdict == RUN_DOUBTFUL) w->weight -= w->term_cost;
            if (verdict == RUN_REWORDED) w->literal_cost = 0;
            w->weight -= w->literal_cost;
            w[1].total = w->total + w->weight;
        }
    }
}

void scales_weigh(scales *s, const alignment *a, uint32_t least_tokens, twin_test twins) {
    size_t count = s->steps.count = a->steps.count;
    s->aligned = a;
    list_reserve(&s->steps, count);
    memset(s->steps.at, 0, count * sizeof *s->steps.at);
    renaming_reset(&s->names, a->matched);
    for (size_t n = 0; n < count; n++) {
        weighed_step *w = &s->steps.at[n];
        const step *st = &a->steps.at[n];
        for (int side = 0; side < 2; side++) {
            int32_t indent = block_indent(a->sides[side], st->at[side]);
            w->before[side].indent = indent != SAME_LINE ? indent
                                     : n                 ? w[-1].before[side].indent
                                                         : 0;
        }
        if (n + 1 == count) break;
        for (int side = 0; side < 2; side++) follow_brackets(w, a->sides[side], side, st);
        if (twins.holds(twins.context, a->sources, st->at)) {
            w->weight = BARRIER;
        } else if (st->is_gap) {
            w->weight = GAP - (int32_t)MAX(st[1].at[0] - st->at[0], st[1].at[1] - st->at[1]) / 2;
        } else {
            weigh_match(w, &s->names, a, st);
        }
    }
    charge_for_changes(s, least_tokens);
}

typedef struct {
    int64_t tokens, active;
    int64_t declared; /* The weight of declarations. */
    int64_t acting;   /* That of the other steps. */
    int64_t novel;    /* The same, but steps with one key add to it only once. */
    int64_t slack;    /* What its changes may cost before it needs more weight. */
    int64_t literals; /* Those that were changed, and count against it. */
    int64_t headings; /* Of functions and types. */
    bool identical;
} sums;

static sums add_up(scales *s, uint32_t first, uint32_t end) {
    forget_keys(s, end - first);
    sums sum = {.slack = terms_are_marked(s) ? 2 * (1 - NEW_TERM) : 0, .identical = true};
    for (const weighed_step *w = s->steps.at + first; w < s->steps.at + end; w++) {
        sum.tokens += w->tokens;
        sum.active += w->active;
        sum.identical &= w->identical;
        if (terms_are_marked(s)) sum.literals += w->literal_cost / (1 - CHANGED_LITERAL);
        if (w->tokens && !w->active) {
            uint32_t next = s->aligned->steps.at[w + 1 - s->steps.at].at[0];
            sum.headings += s->aligned->sides[0]->shapes[next - 1] == SHAPE_OPEN_CURLY;
            sum.declared += w->weight;
        } else {
            sum.acting += w->weight;
            if (w->weight < 0 || is_novel(s, w->key)) sum.novel += w->weight;
        }
    }
    return sum;
}

static akin_quiet_rule judge_sums(sums sum, int64_t least, bool one_file) {
    if (sum.tokens < least) return AKIN_QUIET_SHORT;
    if (2 * sum.active < least || 4 * sum.active < sum.tokens) return AKIN_QUIET_DECLARATIONS;
    if (sum.identical && !one_file) return AKIN_QUIET_NONE;
    /* Code that acts differently needs more to speak for it than code with other variables. */
    bool differs = sum.acting < sum.active;
    if (!sum.identical && 5 * sum.active < (differs ? 4 : 3) * least)
        return AKIN_QUIET_DECLARATIONS;
    /* A row of tiny functions that differ, or the same few calls on other data. */
    if (differs && sum.headings > 1 && 2 * sum.active < 3 * least && sum.tokens < 5 * least / 2)
        return AKIN_QUIET_DECLARATIONS;
    if (sum.literals > 3 && TOKENS_PER_LITERAL * sum.literals > sum.active)
        return AKIN_QUIET_COINCIDENCE;
    int64_t declared = differs ? MIN(sum.declared, least / 4) : sum.declared;
    int64_t needed = sum.active - sum.acting > sum.slack ? least * 6 / 5 : least;
    if (differs && (sum.acting + declared < needed || 5 * sum.acting < 3 * sum.active))
        return AKIN_QUIET_COINCIDENCE;
    bool is_mostly_repeats = differs && 2 * sum.novel < MIN(sum.active, 6 * least);
    return is_mostly_repeats || 5 * (sum.novel + declared) < 4 * needed ? AKIN_QUIET_REPETITION
                                                                        : AKIN_QUIET_NONE;
}

akin_quiet_rule scales_judge(scales *s, const source_set *sources, uint32_t first, uint32_t end) {
    const alignment *a = s->aligned;
    akin_quiet_rule rule = judge_sums(add_up(s, first, end), sources->least_tokens, in_one_file(s));
    for (int side = 0; side < 2 && !rule; side++)
        if (!stretch_is_tall(sources, alignment_side(a, side, first, end))) rule = AKIN_QUIET_SHORT;
    return rule;
}

void scales_free(scales *s) {
    g_free(s->steps.at);
    g_free(s->seen.at);
    renaming_free(&s->names);
}
