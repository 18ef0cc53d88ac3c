#include "functions/copies.h"

#include "base/parallel.h"
#include "duplicates/likeness.h"
#include "functions/score.h"

enum { NEIGHBOURS = 4, MOST_SHAPE_BITS = 140, MOST_WORD_BITS = 150, PAIRS_AT_ONCE = 256 };

static float judge(aligner *al, const catalogue *c, const function_entry *a,
                   const function_entry *b) {
    overlap_of_bodies o = align_bodies(al, body_of_entry(c, a), body_of_entry(c, b));
    bool one_wording = a->profile->wording == b->profile->wording;
    if (a->profile->is_plain && b->profile->is_plain && !one_wording) return o.shared / 2;

    /* Short functions are often alike by idiom, and more so those that call different things. */
    float foreign = ramp(o.agreement, 0.9F, 0.6F);
    float substance = o.distinct + o.repeated * (0.5F - 0.35F * foreign);
    float needed = 0.84F - 0.08F * ramp(substance, 20, 35) - 0.07F * ramp(substance, 35, 100) +
                   0.05F * foreign;
    /* A heading that is renamed along with the body is evidence too. */
    if (o.shared >= 1 && stretches_renamed(c->sources, a->where, b->where))
        substance += (float)(a->profile->body - a->where.first) / 4;
    float enough = 18 + 3 * foreign;
    float most = substance < enough ? USUAL_THRESHOLD * substance / enough : NOT_EXACT;
    return MIN(score_against(o.shared - 0.3F * o.changed, needed), most);
}

float copy_score(aligner *al, const catalogue *c, const function_entry *a,
                 const function_entry *b) {
    if (a->family != b->family || stretches_meet(a->where, b->where)) return 0;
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

static void *begin_scoring(G_GNUC_UNUSED void *context) { return aligner_new(); }

static void end_scoring(void *al) { aligner_free(al); }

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
        &(parallel_loop){"comparing", pieces, &job, score_piece, begin_scoring, end_scoring},
        options);
}
