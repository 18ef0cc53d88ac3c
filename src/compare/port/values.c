/* Walks two statements in step, to find the one place where they differ. */
#include "compare/port/inspector.h"

#include <string.h>

static const float CLEAR_LEAD = 0.3F;

typedef struct {
    const inspector *in;
    uint32_t count; /* Of the differences so far. This is the latest: */
    akin_difference_kind kind;
    const step *at[2]; /* One is NULL for a condition that the other side lacks. */
    bool is_negation;
} walk;

typedef enum { SAME, DIFFERS_HERE, DIFFERS_BELOW, UNLIKE } outcome;

static outcome differ(walk *w, akin_difference_kind kind, const step *a, const step *b) {
    *w = (walk){w->in, w->count + 1, kind, {a, b}, false};
    return DIFFERS_HERE;
}

/* `a.get(i)` is `a[i]`. */
static bool fetches(const step *s) { return s->head == STEP_NAME || s->head == STEP_INDEX; }

/* Whether it only fetches a value, as `n`, `self.count` and `len(items)` do. */
static bool is_path(const trees *t, const step *top) {
    for (const step *s = top; s < top + top->size; s++)
        if (number_in(t, s) || (s->head != STEP_LOCAL && !fetches(s))) return false;
    return true;
}

static bool agree(const inspector *in, const step *a, const step *b) {
    return in->trees->names.at[a->label].spelling == in->trees->names.at[b->label].spelling ||
           firmness_between(in->glossary, a->label, b->label, NULL) > LIKELY_RENDERING;
}

/* Operators of one family are what a slip turns into each other. 0 for any other step. */
static int family_of(const step *s) {
    static const uint32_t families[][4] = {{'<', OP_AT_MOST}, {OP_EQUAL, OP_UNEQUAL},
                                           {OP_AND, OP_OR},   {'+', '-', '*', '/'},
                                           {'&', '|', '^'},   {LABEL2('<', '<'), OP_SHIFT_RIGHT}};
    if (kind_of_step(s) != STEP_OPERATOR && kind_of_step(s) != STEP_ASSIGN) return 0;
    for (int i = 0; i < (int)G_N_ELEMENTS(families); i++)
        for (int k = 0; k < 4 && families[i][k]; k++)
            if (families[i][k] == s->head >> 8) return i + 1;
    return 0;
}

static bool is_logical(const step *s) { return is_operator(s, OP_AND) || is_operator(s, OP_OR); }

/* `a > b` has become `b < a`. */
static bool is_turned(const step *s) { return s[1].start > s[1 + s[1].size].start; }

static outcome compare(walk *w, const step *a, const step *b);

static bool is_same(const inspector *in, const step *a, const step *b) {
    return compare(&(walk){.in = in}, a, b) == SAME;
}

static bool is_settled(const inspector *in, const step *s) {
    weighted best = in->glossary->entries[s->label].renderings[0];
    return best.weight >= 2 && firmness(in->glossary, s->label, best, NULL) > 2 * LIKELY_RENDERING;
}

static bool are_opposites(const trees *t, const step *a, const step *b) {
    static const char *const opposites[] = {"min",   "max", "floor", "ceil",       "upper",
                                            "lower", "sin", "cos",   "startswith", "endswith"};
    for (size_t i = 0; i < G_N_ELEMENTS(opposites); i++)
        if (is_called(t, a, opposites[i]) && is_called(t, b, opposites[i ^ 1])) return true;
    return false;
}

/* Whether one side has `start` where the other has what stands for `stop`. Between languages that
 * is mostly a getter for a field, so only plain opposites count there. */
static bool is_mix_up(const inspector *in, const step *a, const step *b) {
    if (a->size != b->size) return false;
    for (uint32_t i = 1; i < a->size; i++)
        if (a[i].head != b[i].head) return false;
    return are_opposites(in->trees, a, b) ||
           (in->is_one_language && is_settled(in, a) && is_settled(in, b) && !agree(in, a, b) &&
            surplus_of(in, a, false) > 0 && surplus_of(in, b, true) > 0);
}

/* The operand that `longer` has beyond those of `shorter`, if that is all that sets them apart. */
static const step *extra_operand(const inspector *in, const step *longer, const step *shorter,
                                 bool side) {
    if (!is_logical(longer)) return NULL;
    const step *extra = NULL, *end = shorter + shorter->size;
    if (shorter->head == longer->head) shorter++;
    for (const step *s = longer + 1; s < longer + longer->size; s += s->size) {
        if (shorter < end && (side ? is_same(in, shorter, s) : is_same(in, s, shorter)))
            shorter += shorter->size;
        else if (extra)
            return NULL;
        else
            extra = s;
    }
    return shorter == end ? extra : NULL;
}

static outcome compare_operators(walk *w, const step *a, const step *b) {
    if (operand_count(a) < 2 || !family_of(a) || family_of(a) != family_of(b) ||
        kind_of_step(a) != kind_of_step(b))
        return UNLIKE;
    /* If one part of a test stands as it was, the test was not turned into its opposite. */
    uint32_t same = 0;
    for (const step *x = a + 1, *y = b + 1; x < a + a->size; x += x->size, y += y->size)
        same += is_same(w->in, x, y);
    if (same < (is_logical(a) ? 1 : operand_count(a))) return UNLIKE;
    bool orders = is_operator(a, '<') || is_operator(a, OP_AT_MOST);
    if (orders && is_turned(a) != is_turned(b)) return UNLIKE;
    differ(w, AKIN_DIFFERS_IN_OPERATOR, a, b);
    w->is_negation = is_operator(a, OP_EQUAL) || is_operator(a, OP_UNEQUAL);
    return DIFFERS_BELOW;
}

static bool has_escape(const inspector *in, const step *s, bool side) {
    return memchr(in->aligned->sides[side]->source->file->text + s->start, '\\', s->end - s->start);
}

static outcome compare_operands(walk *w, const step *a, const step *b) {
    walk before = *w;
    bool seen[UNLIKE + 1] = {0}, compares = is_operator(a, OP_EQUAL) || is_operator(a, OP_UNEQUAL);
    for (const step *x = a + 1, *y = b + 1; x < a + a->size; x += x->size, y += y->size) {
        bool texts_differ = compares && x->head == STEP_STRING && y->head == STEP_STRING &&
                            x->label != y->label && x->size + y->size == 2 &&
                            !has_escape(w->in, x, false) && !has_escape(w->in, y, true);
        seen[texts_differ ? differ(w, AKIN_DIFFERS_IN_TEXT, x, y) : compare(w, x, y)] = true;
    }
    /* In a formula, a difference may make up for another. So it may between two functions. */
    bool is_formula = kind_of_step(a) == STEP_OPERATOR && !is_logical(a);
    bool is_other_call = a->head == STEP_NAME && b->head == STEP_NAME &&
                         operand_count(a) > (seen[DIFFERS_HERE] ? 0 : 1) && !agree(w->in, a, b);
    if ((seen[UNLIKE] && (is_formula || seen[DIFFERS_HERE])) ||
        (is_other_call && w->count > before.count)) {
        *w = before;
        return UNLIKE;
    }
    return w->count > before.count ? DIFFERS_BELOW : seen[UNLIKE] ? UNLIKE : SAME;
}

static outcome compare(walk *w, const step *a, const step *b) {
    const trees *t = w->in->trees;
    const step *x = number_in(t, a), *y = number_in(t, b);
    if (x && y) return x->label == y->label ? SAME : differ(w, AKIN_DIFFERS_IN_CONSTANT, a, b);
    if (a->head == STEP_NAME && b->head == STEP_NAME && (x || y))
        return agree(w->in, a, b) ? SAME : UNLIKE;
    if (a->head == STEP_NAME && b->head == STEP_NAME && is_mix_up(w->in, a, b))
        return differ(w, AKIN_DIFFERS_IN_NAME, a, b);
    if (is_path(t, a) && is_path(t, b)) return SAME;
    if (operand_count(a) != operand_count(b)) return UNLIKE;
    return a->head == b->head || (fetches(a) && fetches(b)) ? compare_operands(w, a, b)
                                                            : compare_operators(w, a, b);
}

static void compare_tests(walk *w, const step *a, const step *b) {
    const step *tests[2] = {a + 1, b + 1};
    for (int side = 0; side < 2 && a->size > 1 && b->size > 1; side++) {
        const step *extra = extra_operand(w->in, tests[side], tests[!side], side);
        if (extra && (side ? -w->in->spare_tests : w->in->spare_tests) > 0 &&
            !is_formality(w->in, extra) && surplus_of(w->in, extra, side) > 0 &&
            !(side ? is_same(w->in, tests[0], extra) : is_same(w->in, extra, tests[1])))
            differ(w, AKIN_DIFFERS_IN_CONDITION, side ? NULL : extra, side ? extra : NULL);
    }
}

/* How alike the first side's arms are to the second's, as they stand or crossed. */
static float arms_likeness(const inspector *in, const row *r, bool crossed) {
    float sum = 0;
    for (int arm = 0; arm < 2; arm++) {
        uint32_t a = statement_in(in, r, false)->arms[arm],
                 b = statement_in(in, r, true)->arms[arm ^ crossed];
        if (a != NONE && b != NONE)
            sum += statement_likeness(in->glossary, &in->aligned->sides[0]->steps.at[a],
                                      &in->aligned->sides[1]->steps.at[b]);
        else if (a == b)
            sum += 0.5F;
    }
    return sum;
}

/* `if (a == b) x else y` is `if (a != b) y else x`. */
static bool may_be_inverted(const inspector *in, const row *r) {
    const step *top = step_in(in, r, false);
    bool branches = false;
    for (const step *s = top; s < top + top->size; s++) branches |= kind_of_step(s) == STEP_BRANCH;
    return branches && arms_likeness(in, r, false) < arms_likeness(in, r, true) + CLEAR_LEAD;
}

static void spell_operator(char out[4], const step *s) {
    char first = (char)(s->head >> 8), second = (char)(s->head >> 16);
    if (first == '<' && second != '<' && is_turned(s)) first = '>';
    g_snprintf(out, 4, "%c%.1s%s", first, &second, kind_of_step(s) == STEP_ASSIGN ? "=" : "");
}

static drift_place place_of(const walk *w, const row *r, bool side) {
    const step *s = w->at[side];
    if (!s) return place_of_lack(w->in, r, side);
    if (w->kind == AKIN_DIFFERS_IN_CONDITION) return place_of_whole(w->in, s, side);
    if (w->kind == AKIN_DIFFERS_IN_CONSTANT) return place_of_number(w->in, s, side);
    drift_place place = {w->in->aligned->sides[side]->source, s->start, s->end, ""};
    if (w->kind == AKIN_DIFFERS_IN_OPERATOR) spell_operator(place.symbol, s);
    return place;
}

static bool is_surplus(const walk *w) {
    if (w->kind == AKIN_DIFFERS_IN_CONDITION || w->kind == AKIN_DIFFERS_IN_NAME) return true;
    return surplus_of(w->in, w->at[0], false) > 0 || surplus_of(w->in, w->at[1], true) > 0;
}

static bool has_local(const routine *r, const step *local) {
    for (const step *s = r->steps.at; s < r->steps.at + r->steps.count; s++)
        if (s->head == STEP_LOCAL && s->label == local->label) return true;
    return false;
}

/* `n = 0` and `at = -1` are not one statement if both routines have both variables. */
static bool set_other_locals(const inspector *in, const step *a, const step *b) {
    return kind_of_step(a) == STEP_ASSIGN && a->size == 3 && b->size == 3 &&
           a[1].head == STEP_LOCAL && b[1].head == STEP_LOCAL && a[1].label != b[1].label &&
           has_local(in->aligned->sides[1], &a[1]) && has_local(in->aligned->sides[0], &b[1]);
}

void inspect_values(inspector *in, const row *r) {
    const step *a = step_in(in, r, false), *b = step_in(in, r, true);
    if (kind_of_step(a) != kind_of_step(b)) return;
    walk w = {.in = in};
    compare(&w, a, b);
    bool branches = kind_of_step(a) == STEP_BRANCH;
    if (!w.count && (branches || kind_of_step(a) == STEP_LOOP)) compare_tests(&w, a, b);
    if (w.count != 1 || !is_surplus(&w)) return;
    if (a->size <= 3 && w.kind != AKIN_DIFFERS_IN_CONDITION && !is_framed(in, r, r + 1)) return;
    if ((w.is_negation && may_be_inverted(in, r)) || set_other_locals(in, a, b)) return;
    *list_push(&in->found) = (drift){w.kind, {place_of(&w, r, false), place_of(&w, r, true)}};
}
