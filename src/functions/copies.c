#include "functions/copies.h"

#include "base/parallel.h"
#include "duplicates/likeness.h"
#include "functions/score.h"

enum { NEIGHBOURS = 4, MOST_SHAPE_BITS = 140, MOST_WORD_BITS = 150, PAIRS_AT_ONCE = 256 };

static bool are_namesakes(const function_entry *a, const function_entry *b) {
    return a->profile->name && a->profile->name == b->profile->name &&
           a->where.source != b->where.source;
}

/* The tokens that two must share. In a short function, what differs is often its whole point, as
 * with the calls of `add` and `remove`; and within one file it is so by design. */
static float enough_for(overlap_of_bodies o, const function_entry *a, const function_entry *b) {
    bool one_file = a->where.source == b->where.source, is_whole = o.shared >= 1;
    float enough = is_whole ? 18 : one_file ? 32 : 22;
    /* Where no name is kept, the names say nothing. */
    if (o.names > 1 && o.other_names == o.names && !one_file) return enough + 2;
    float differences = (float)(2 * o.other_names + o.other_literals) + 25 * o.changed;
    return MIN(enough + differences * (one_file ? 4 : 2), one_file ? 70 : 45);
}

static float judge(aligner *al, const catalogue *c, const function_entry *a,
                   const function_entry *b) {
    overlap_of_bodies o = align_bodies(al, body_of_entry(c, a), body_of_entry(c, b));
    bool one_wording = a->profile->wording == b->profile->wording;
    if (a->profile->is_plain && b->profile->is_plain && !one_wording) return o.shared / 2;

    float foreign = ramp((float)(2 * o.other_names + o.other_literals) /
                             (float)(2 * o.names + o.other_literals + 2),
                         0.1F, 0.4F);
    float substance = o.distinct + o.repeated * (0.5F - 0.35F * foreign);
    /* Short functions are often alike by idiom. */
    float needed = 0.85F - 0.07F * ramp(substance, 20, 35) - 0.07F * ramp(substance, 35, 100) +
                   0.05F * foreign;
    float shared = o.shared - 0.3F * o.changed;
    /* One name in two files shows a copy that has been adapted since. */
    if (are_namesakes(a, b)) {
        shared += (1 - foreign) * 0.5F * o.changed;
        needed -= (1 - foreign) * 0.1F * ramp(substance, 25, 50);
    }
    /* A heading that is renamed along with the body is evidence too. */
    if (o.shared >= 1 && stretches_renamed(c->sources, a->where, b->where))
        substance += (float)MIN(a->profile->body - a->where.first, 24) / 4;
    float enough = enough_for(o, a, b);
    float most = substance < enough ? USUAL_THRESHOLD * substance / enough : NOT_EXACT;
    return MIN(score_against(shared, needed), most);
}

float copy_score(aligner *al, const catalogue *c, const function_entry *a,
                 const function_entry *b) {
    if (a->family != b->family || stretches_overlap(a->where, b->where)) return 0;
    if (a->fingerprint == b->fingerprint) return 1;
    return a < b ? judge(al, c, a, b) : judge(al, c, b, a);
}

set_pair_list copies_propose(const catalogue *c, bool by_shape) {
    LIST(signed_item) items = {0};
    for (uint32_t i = 0; i < c->forms.count; i++) {
        const function_entry *f = form_first(c, i);
        if (f->is_small) continue;
        *list_push(&items) = (signed_item){by_shape ? f->profile->shapes : f->profile->words, i, i};
    }
    set_pair_list pairs = {0};
    signatures_pair(&pairs, items.at, items.count, NEIGHBOURS,
                    by_shape ? MOST_SHAPE_BITS : MOST_WORD_BITS);
    g_free(items.at);
    return pairs;
}

typedef struct {
    const catalogue *catalogue;
    set_pair_list *pairs;
} scoring;

static void score_piece(void *context, void *al, size_t piece) {
    const scoring *job = context;
    const catalogue *c = job->catalogue;
    size_t end = MIN((piece + 1) * PAIRS_AT_ONCE, job->pairs->count);
    for (set_pair *p = job->pairs->at + piece * PAIRS_AT_ONCE; p < job->pairs->at + end; p++)
        p->score = copy_score(al, c, form_first(c, p->a), form_first(c, p->b));
}

void copies_score(set_pair_list *pairs, const catalogue *c, const akin_options *options) {
    size_t pieces = (pairs->count + PAIRS_AT_ONCE - 1) / PAIRS_AT_ONCE;
    scoring job = {c, pairs};
    parallel_run(
        &(parallel_loop){"comparing", pieces, &job, score_piece, aligner_begin, aligner_end},
        options);
}
