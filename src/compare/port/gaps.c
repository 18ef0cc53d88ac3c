/* Judges statements that one side alone has. */
#include "compare/port/inspector.h"

#include "compare/meaning/spelling.h"

static const float MOST_OF = 0.6F, FIRM = 0.5F;

typedef struct {
    inspector *in;
    const row *first, *end;
    bool side;
} gap;

static bool has_null(const step *test) {
    for (const step *s = test + 1; s < test + test->size; s += s->size)
        if (s->head == head_for(STEP_WORD, WORD_NULL)) return true;
    return false;
}

static bool tests_a_type(const inspector *in, const step *test) {
    for (const step *s = test; s < test + test->size; s++)
        if (kind_of_step(s) == STEP_OTHER || is_operator(s, label_for("instanceof")) ||
            is_operator(s, label_for("typeof")) || is_called(in->trees, s, "isinstance"))
            return true;
    return false;
}

bool is_formality(const inspector *in, const step *test) {
    if (in->is_one_language) return false;
    if (!is_operator(test, OP_AND) && !is_operator(test, OP_OR))
        return has_null(test) || tests_a_type(in, test);
    for (const step *s = test + 1; s < test + test->size; s += s->size)
        if (!is_formality(in, s)) return false;
    return true;
}

static void report(const gap *g, akin_difference_kind kind, const row *r) {
    const row *all = g->in->aligned->rows.at, *end = all + g->in->aligned->rows.count;
    const row *near = g->end < end ? g->end : g->first > all ? g->first - 1 : NULL;
    drift *made = list_push(&g->in->found);
    made->kind = kind;
    made->sides[g->side] = place_of_whole(g->in, step_in(g->in, r, g->side), g->side);
    made->sides[!g->side] = place_of_lack(g->in, near, !g->side);
}

/* Whether the other side lacks what the gap is made of, rather than has it elsewhere. */
static bool is_surplus(const gap *g) {
    uint32_t all = 0, surplus = 0;
    for (const row *r = g->first; r < g->end; r++) {
        const step *top = step_in(g->in, r, g->side);
        for (const step *s = top; s < top + top->size; s++) {
            if (kind_of_step(s) == STEP_LOCAL || s->head == STEP_ASSIGN) continue;
            all++;
            surplus += surplus_of(g->in, s, g->side) > 0;
        }
    }
    return (float)surplus >= MOST_OF * (float)all;
}

static bool prints(const gap *g) {
    const trees *t = g->in->trees;
    for (const row *r = g->first; r < g->end; r++) {
        const step *s = step_in(g->in, r, g->side);
        if (s->head == STEP_NAME &&
            (t->names.at[s->label].spelling == CALL_PRINTS || is_called(t, s, "log")))
            return true;
    }
    return false;
}

/* Whether the other side has made `r` a part of the statement before or after the gap. */
static bool is_absorbed(const gap *g, const row *r) {
    const row *all = g->in->aligned->rows.at, *end = all + g->in->aligned->rows.count;
    const row *neighbours[] = {g->first > all ? g->first - 1 : NULL, g->end < end ? g->end : NULL};
    for (int i = 0; i < 2; i++) {
        const row *n = neighbours[i];
        if (!n || n->likeness == 0) continue;
        int longer = (int)step_in(g->in, n, !g->side)->size - (int)step_in(g->in, n, g->side)->size;
        if (longer >= 2 && longer >= MOST_OF * (float)step_in(g->in, r, g->side)->size) return true;
    }
    return false;
}

static bool is_lacking_name(const gap *g, const step *s) {
    const glossary *names = g->in->glossary;
    if (kind_of_step(s) != STEP_NAME || surplus_of(g->in, s, g->side) <= 0) return false;
    return g->in->is_one_language ||
           firmness(names, s->label, names->entries[s->label].renderings[0], NULL) > FIRM;
}

static bool mentions(const step *first, const step *end, const step *variable) {
    for (const step *s = first; s < end; s++)
        if (s->head == STEP_LOCAL && s->label == variable->label) return true;
    return false;
}

/* Whether it updates a variable. A first value may be written in its place on the other side, and
 * between languages so may any that is not made from the old one. */
static bool updates_local(const gap *g, const step *s) {
    const step *first = g->in->is_one_language ? g->in->aligned->sides[g->side]->steps.at : s;
    return mentions(first, s, s + 1) || mentions(s + 2, s + s->size, s + 1);
}

/* Whether it calls or changes what the other side has too, or updates a variable. */
static bool has_effect(const gap *g, const row *r) {
    const step *s = step_in(g->in, r, g->side), *target = s + 1;
    const statement *whole = statement_in(g->in, r, g->side);
    if (whole->is_step || whole->is_returned || is_called(g->in->trees, s, "assert")) return false;
    if (kind_of_step(s) != STEP_ASSIGN || s->size < 3) return is_lacking_name(g, s);
    if (s->head == head_for(STEP_ASSIGN, OP_OR)) return g->in->is_one_language; /* A default. */
    if (s->head != STEP_ASSIGN) return surplus_of(g->in, s, g->side) > 0;
    if (target->head == STEP_LOCAL) return updates_local(g, s);
    while (kind_of_step(target) == STEP_INDEX && target->size > 1) target++;
    return is_lacking_name(g, target);
}

/* Between languages, a field's first value may stand at its declaration, and a short function
 * gives too little to go by. */
static bool may_lack_statements(const inspector *in) {
    for (int side = 0; side < 2 && !in->is_one_language; side++) {
        const routine *r = in->aligned->sides[side];
        if (r->titles[TITLE_OWN] == r->titles[TITLE_CLASS] || r->statements.count < 3) return false;
    }
    return true;
}

static bool is_missed_branch(const gap *g, const row *r) {
    const step *s = step_in(g->in, r, g->side);
    if (s->size == 1 || surplus_of(g->in, s, g->side) <= 0) return false;
    if ((g->side ? -g->in->spare_tests : g->in->spare_tests) <= 0) return false;
    if (!is_formality(g->in, s + 1)) return true;
    /* A check for null counts by what it guards. */
    for (const row *inner = r + 1; inner < g->end; inner++)
        if ((has_effect(g, inner) || statement_in(g->in, inner, g->side)->is_returned) &&
            !tests_a_type(g->in, s + 1))
            return true;
    return false;
}

void inspect_gap(inspector *in, const row *first, const row *end) {
    /* The first side's rows come first. A loop's own step is no difference. */
    const row *split = first;
    while (split < end && split->of[0] != NONE) split++;
    bool has[2] = {0};
    for (const row *r = first; r < end; r++)
        has[r >= split] |= !statement_in(in, r, r >= split)->is_step;
    if (has[0] == has[1] || !is_framed(in, first, end)) return;
    bool side = has[1];
    gap g = {in, side ? split : first, side ? end : split, side};
    /* Far more than the other side has in all is another design, such as a switch for a table. */
    if ((size_t)(g.end - g.first) > 2 * in->aligned->sides[!side]->statements.count + 2) return;
    if (!is_surplus(&g) || (prints(&g) && !in->is_one_language)) return;
    for (const row *r = g.first; r < g.end; r++) {
        step_kind kind = kind_of_step(step_in(in, r, side));
        if (is_absorbed(&g, r)) return;
        if (kind == STEP_BRANCH && is_missed_branch(&g, r)) report(&g, AKIN_DIFFERS_IN_BRANCH, r);
        if (kind == STEP_BRANCH) return;
        if (!has_effect(&g, r) || !may_lack_statements(in)) continue;
        report(&g, AKIN_DIFFERS_IN_STATEMENT, r);
        return;
    }
}
