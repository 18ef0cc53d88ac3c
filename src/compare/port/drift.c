/* A port differs from its original in many ways that mean nothing, so a note needs an otherwise
 * close match: one number in a statement that is else the same, or one branch between statements
 * that correspond. It also needs the routines to differ as wholes, or the code has only moved. */
#include "compare/port/inspector.h"

#include <string.h>

/* With more gaps than this, the code was rearranged and no gap is noted. */
enum { FREE_GAPS = 2, STATEMENTS_A_GAP = 10 };

static void *atom_of(const inspector *in, const step *s, bool side) {
    const step *number = number_in(in->trees, s);
    uint64_t atom = s->head;
    if (number)
        atom = mix(STEP_NUMBER, number->label);
    else if (kind_of_step(s) == STEP_STRING)
        atom = mix(STEP_STRING, s->label);
    else if (kind_of_step(s) == STEP_NAME)
        atom = mix(STEP_NAME, spelling_in_common(in->glossary, s->label, side));
    return GUINT_TO_POINTER((uint32_t)atom);
}

int surplus_of(const inspector *in, const step *s, bool side) {
    int lead = GPOINTER_TO_INT(g_hash_table_lookup(in->surplus, atom_of(in, s, side)));
    return side ? -lead : lead;
}

static void count_steps(inspector *in, bool side) {
    const routine *r = in->aligned->sides[side];
    int sign = side ? -1 : 1;
    for (const step *s = r->steps.at; s < r->steps.at + r->steps.count; s++) {
        g_hash_table_insert(in->surplus, atom_of(in, s, side),
                            GINT_TO_POINTER(sign * (surplus_of(in, s, side) + 1)));
        if (kind_of_step(s) == STEP_BRANCH) in->spare_tests += sign;
        if (is_operator(s, OP_AND) || is_operator(s, OP_OR))
            in->spare_tests += sign * ((int)operand_count(s) - 1);
    }
}

drift_place place_of_whole(const inspector *in, const step *s, bool side) {
    drift_place place = {in->aligned->sides[side]->source, s->start, s->end, ""};
    for (uint32_t i = 1; i < s->size; i++) {
        place.start = MIN(place.start, s[i].start);
        place.end = MAX(place.end, s[i].end);
    }
    return place;
}

drift_place place_of_number(const inspector *in, const step *s, bool side) {
    const step *number = number_in(in->trees, s);
    const source *file =
        number == s ? in->aligned->sides[side]->source : in->trees->names.at[s->label].source;
    return (drift_place){file, number->start, number->end, ""};
}

drift_place place_of_lack(const inspector *in, const row *r, bool side) {
    const routine *lacking = in->aligned->sides[side];
    uint32_t at = r ? statement_in(in, r, side)->start : lacking->about.region.start;
    return (drift_place){lacking->source, at, at, ""};
}

bool is_framed(const inspector *in, const row *first, const row *end) {
    const row *all = in->aligned->rows.at;
    return (first == all || first[-1].likeness >= GOOD_LIKENESS) &&
           (end == all + in->aligned->rows.count || end->likeness >= GOOD_LIKENESS);
}

/* How many runs of rows hold a statement without a counterpart, loops' own steps aside. */
static uint32_t count_gaps(const inspector *in) {
    uint32_t gaps = 0;
    bool is_open = false;
    for (size_t i = 0; i < in->aligned->rows.count; i++) {
        const row *r = &in->aligned->rows.at[i];
        bool counts = r->likeness == 0 && !statement_in(in, r, r->of[0] == NONE)->is_step;
        gaps += counts && !is_open;
        is_open = r->likeness == 0 && (is_open || counts);
    }
    return gaps;
}

static const char *family_of(const routine *r) { return r->about.region.file->language->family; }

bool is_reworked(const alignment *aligned) {
    float a = aligned_share(aligned, false), b = aligned_share(aligned, true);
    return aligned->is_partial || MAX(a, b) < GOOD_LIKENESS || MIN(a, b) < GOOD_LIKENESS / 2;
}

drift_list find_differences(const glossary *g, const alignment *aligned) {
    inspector in = {g, g->trees, aligned, .surplus = g_hash_table_new(NULL, NULL),
                    .is_one_language =
                        !strcmp(family_of(aligned->sides[0]), family_of(aligned->sides[1]))};
    count_steps(&in, false);
    count_steps(&in, true);
    const row *end = aligned->rows.at + (is_reworked(aligned) ? 0 : aligned->rows.count);
    bool is_close = count_gaps(&in) <= FREE_GAPS + MIN(aligned->sides[0]->statements.count,
                                                       aligned->sides[1]->statements.count) /
                                                       STATEMENTS_A_GAP;
    for (const row *r = aligned->rows.at, *next; r < end; r = next) {
        next = r + 1;
        if (r->likeness > 0) {
            size_t notes = in.found.count;
            inspect_values(&in, r);
            if (in.found.count == notes) inspect_numbers_of(&in, r);
            continue;
        }
        while (next < end && next->likeness == 0) next++;
        if (is_close) inspect_gap(&in, r, next);
    }
    inspect_numbers(&in);
    g_hash_table_unref(in.surplus);
    return in.found;
}
