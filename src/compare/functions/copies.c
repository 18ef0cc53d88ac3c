#include "compare/functions/copies.h"

#include "compare/fragments/likeness.h"
#include "compare/functions/score.h"

enum { REACH = 1, MOST_SHAPE_BITS = 140, MOST_WORD_BITS = 150 };

/* In a class of many, four links each leave it to chance where the class is cut. So each form gets
 * more, as far as a budget goes. */
enum { FEWEST_NEIGHBOURS = 4, MOST_NEIGHBOURS = 32, NEIGHBOURS_IN_ALL = 600000 };

static const float ENOUGH_IN_IDIOMS = 60;

/* From 0 to 1: how far the names and literals in paired statements differ. */
static float foreignness(overlap_of_bodies o) {
    float other = (float)(2 * o.other_names + o.other_literals);
    return ramp(other / (float)(2 * o.names + o.other_literals + 2), 0.1F, 0.4F);
}

/* Where next to no name is kept, the names say nothing. */
static bool is_all_renamed(overlap_of_bodies o) {
    return o.other_names > 1 &&
           o.other_names >= (o.shared >= 1 ? 3 : 6) * (o.names - o.other_names);
}

/* The tokens that count as evidence. A row of like statements is evidence only by its names. */
static float substance_of(overlap_of_bodies o) {
    float kept = ramp((float)(2 * o.other_names + o.other_literals), 8, 0);
    if (is_all_renamed(o)) kept = ramp(o.distinct, 20, 40);
    return o.distinct + 0.5F * kept * o.repeated;
}

/* The substance that two need. In a short function, what differs is often its whole point, as with
 * the calls of `add` and `remove`; and within one file it is so by design. */
static float enough_for(overlap_of_bodies o, bool one_file, bool namesakes) {
    if (is_all_renamed(o)) return o.shared < 1 ? 24 : one_file ? 22 : 15;
    float enough = o.shared >= 1 ? (one_file ? 28 : 18) : (one_file ? 42 : 22);
    float differences =
        (float)(2 * o.other_names + o.other_literals) + (namesakes ? 25.F : 60.F) * o.changed;
    if (differences < 2 && !o.other_literals && one_file) return MIN(enough, 32);
    if (differences > 0) enough += 5;
    return MIN(enough + differences * (one_file ? 5 : 2.5F), one_file ? 85 : 60);
}

static float judge(const referee *r, const function_entry *a, const function_entry *b) {
    overlap_of_bodies o = align_entries(r, a, b);
    bool one_file = a->where.source == b->where.source;
    bool is_restated = a->form == b->form && !(one_file && a->is_plain);
    /* Code that is alike by idiom shares the idiom's names. */
    if (o.other_names == o.names && (one_file ? o.names > 1 && !a->is_slight : o.names > 0) &&
        stretches_renamed(r->sources, a->where, b->where))
        return NOT_EXACT;
    if (a->is_slight && b->is_slight && !is_restated) return o.shared / 2;
    bool namesakes = !one_file && a->name && a->name == b->name;
    float foreign = foreignness(o), substance = substance_of(o);

    /* Short functions are often alike by idiom. */
    float needed = 0.85F - 0.07F * ramp(substance, 20, 35) - 0.07F * ramp(substance, 35, 100) +
                   (is_all_renamed(o) ? 0.04F : 0.08F) * foreign;
    float shared = o.shared - 0.3F * o.changed;
    /* Code that was only added to is the commonest kind of edited copy. */
    if (!one_file)
        needed -= 0.08F * ramp(o.of_smaller, 0.85F, 1) * (is_all_renamed(o) ? 1 : 1 - foreign);
    /* One name in two files shows a copy that has been adapted since. */
    if (namesakes) {
        shared += (1 - foreign) * 0.5F * o.changed;
        needed -= (1 - foreign) * 0.1F * ramp(substance, 25, 50);
    }
    /* A heading that is renamed along with the body is evidence too. */
    bool has_no_variant = is_all_renamed(o) || !(o.other_names + o.other_literals);
    bool is_renamed =
        o.shared >= 1 && has_no_variant && stretches_renamed(r->sources, a->where, b->where);
    if (is_renamed) substance += (float)MIN(a->body - a->where.first, 24) / 4;
    float enough = enough_for(o, one_file && !is_restated, namesakes);
    if (!is_renamed && is_all_renamed(o) && o.other_names < o.names) enough = 32;
    bool is_reworded = is_all_renamed(o) || (o.shared >= 1 && 2 * o.other_names >= o.names);
    if (!is_restated && !is_reworded && !share_more_than_idioms(r->aligner, r->catalogue->idioms))
        enough = MAX(enough, ENOUGH_IN_IDIOMS);
    float most = substance < enough ? USUAL_THRESHOLD * substance / enough : NOT_EXACT;
    return MIN(score_against(shared, needed), most);
}

float copy_score(const referee *r, const function_entry *a, const function_entry *b) {
    if (a->family != b->family || stretches_overlap(a->where, b->where)) return 0;
    if (a->fingerprint == b->fingerprint) return 1;
    if (a->only_stores || b->only_stores) return 0;
    return a < b ? judge(r, a, b) : judge(r, b, a);
}

static bool is_large(const function_entry *f) { return !f->is_small; }

proposal copies_proposal(const catalogue *c, bool by_shape) {
    size_t each = NEIGHBOURS_IN_ALL / (c->forms.count + 1);
    return (proposal){by_shape ? PART_OF_SHAPES : PART_OF_WORDS,
                      is_large,
                      false,
                      {CLAMP(each, FEWEST_NEIGHBOURS, MOST_NEIGHBOURS),
                       by_shape ? MOST_SHAPE_BITS : MOST_WORD_BITS, .reach = REACH}};
}
