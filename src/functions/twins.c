/* The model's vectors are near for twins, but also for functions on one topic, and for relatives
 * such as `read` and `write`. So twins must be each other's nearest, and nearer than chance makes
 * likely among so many. Where the two show signs of being relatives, they must be nearer still. */
#include "functions/twins.h"

#include "functions/score.h"
#include "meaning/dots.h"

#include <math.h>

enum { NEIGHBOURS = 3, NEIGHBOURS_ACROSS = 8, LEAST_LOGIC = 5 };

static const float HIGHEST_LEVEL = 0.82F;
/* How far twins must be on the way from the nearest rival's cosine to 1. */
static const float LEAD_ACROSS = 0.12F, LEAD_WITHIN = 0.3F;
static const float SURE_COSINE = 0.6F, SURE_LEAD = 0.1F; /* Pairs this clear show a port. */

/* Chance likenesses grow with the forms. Where twins are common, one is the likelier cause. */
static float level_for(size_t forms, size_t sure_pairs) {
    float level = LOWEST_TWIN_LEVEL + 0.05F * log2f((float)forms / (float)(8 * sure_pairs + 8));
    return CLAMP(level, LOWEST_TWIN_LEVEL, HIGHEST_LEVEL);
}

/* Code of one family is also alike by idiom. */
static float level_within(const catalogue *c) {
    float by_idiom = 0.08F * ramp((float)c->forms.count, 8, 40);
    return MIN(level_for(c->forms.count, 0) + by_idiom, HIGHEST_LEVEL);
}

set_pair_list twins_propose(const catalogue *c, bool across) {
    set_pair_list pairs = {0};
    if (across && c->family_count < 2) return pairs;
    LIST(signed_item) items = {0};
    for (uint32_t i = 0; i < c->forms.count; i++) {
        const function_entry *f = form_first(c, i);
        if (f->profile->logic < LEAST_LOGIC || f->is_slight || (f->is_small && !across)) continue;
        *list_push(&items) = (signed_item){f->profile->signs, i, across ? f->family : i};
    }
    /* Rivals count too, and the signs give only a rough angle. */
    float least_cosine = (across ? LOWEST_TWIN_LEVEL : level_within(c)) - 0.15F;
    signatures_pair(&pairs, items.at, items.count, across ? NEIGHBOURS_ACROSS : NEIGHBOURS,
                    (unsigned)(SIGNATURE_BITS * acosf(least_cosine) / G_PI));
    g_free(items.at);
    return pairs;
}

static float cosine_of(const profile *a, const profile *b) {
    int32_t dot;
    dot_kernel_at(0)(&dot, a->meaning, (const int8_t *[]){b->meaning}, 1, MEANING_WIDTH);
    return (float)dot * (a->scale * b->scale);
}

static bool mentions(const catalogue *c, const function_entry *f, uint32_t name) {
    body b = body_of_entry(c, f);
    for (uint32_t i = b.first; i + 1 < b.end; i++)
        if (b.source->labels[i] == name && b.source->labels[i + 1] == '(') return true;
    return false;
}

/* The cosine that two of one family need. */
static float needed_within(aligner *al, const catalogue *c, float level, const function_entry *a,
                           const function_entry *b) {
    bool one_file = a->where.source == b->where.source;
    bool one_name = a->profile->name == b->profile->name;
    bool delegates = mentions(c, a, b->profile->name) || mentions(c, b, a->profile->name);
    if (a->is_small || b->is_small || (one_name ? one_file : delegates)) return 1;
    overlap_of_bodies o = align_bodies(al, body_of_entry(c, a), body_of_entry(c, b));
    /* Relatives are made of the same calls and members. Two that follow one pattern, and yet are
     * no copies, differ where it matters. */
    float related = ramp((float)count_shared_names(al), 3, 7),
          patterned = ramp(o.shared, 0.42F, 0.58F);
    if (one_file) return level + 0.1F + 0.5F * MAX(related, ramp(o.shared, 0.3F, 0.5F));
    if (o.shared >= 0.58F) return 1;
    float brief = ramp((float)MIN(a->profile->logic, b->profile->logic), 20, 10);
    return level + (HIGHEST_LEVEL + 0.03F + 0.1F * brief - level) * MAX(related, patterned) +
           0.1F * patterned;
}

static float judge(aligner *al, const catalogue *c, twin_levels levels, const function_entry *a,
                   const function_entry *b, float rival) {
    const profile *x = a->profile, *y = b->profile;
    if (stretches_overlap(a->where, b->where)) return 0;
    bool across = a->family != b->family;
    float cosine = cosine_of(x, y), needed = across ? levels.across : levels.within;
    float least = (float)MIN(x->logic, y->logic), most = (float)MAX(x->logic, y->logic);
    if (least < LEAST_LOGIC || a->is_slight || b->is_slight) needed = 1;
    float past_rival = rival + (1 - rival) * (across ? LEAD_ACROSS : LEAD_WITHIN);
    if (!across && cosine >= MAX(needed, past_rival)) needed = needed_within(al, c, needed, a, b);
    needed += 0.3F * ramp(most / MAX(least, 1), 1.5F, 3);
    return score_against(MIN(cosine, NOT_EXACT), MAX(needed, past_rival));
}

float twin_score(aligner *al, const catalogue *c, twin_levels levels, const function_entry *a,
                 const function_entry *b) {
    return judge(al, c, levels, a, b, 0);
}

/* A form's nearest in one family, and the nearest that is no copy of that one. */
typedef struct {
    float best, rival;
    uint32_t kin;
} standing;

typedef struct {
    const catalogue *catalogue;
    const uint32_t *kin;
    standing *standings;
} contest;

static standing *standing_of(const contest *k, uint32_t form_index, uint32_t other) {
    const catalogue *c = k->catalogue;
    return &k->standings[form_index * c->family_count + form_first(c, other)->family];
}

static void enter(const contest *k, uint32_t form_index, uint32_t other, float cosine) {
    standing *s = standing_of(k, form_index, other);
    if (s->kin != k->kin[other]) s->rival = MAX(s->rival, MIN(s->best, cosine));
    if (cosine > s->best) *s = (standing){cosine, s->rival, k->kin[other]};
}

/* The best cosine that either side has with another. */
static float rival_of(const contest *k, set_pair p) {
    const standing *a = standing_of(k, p.a, p.b), *b = standing_of(k, p.b, p.a);
    return MAX(p.score < a->best ? a->best : a->rival, p.score < b->best ? b->best : b->rival);
}

twin_levels twins_score(set_pair_list *pairs, const catalogue *c, const uint32_t *kin) {
    g_autofree standing *standings = g_new0(standing, c->forms.count * c->family_count);
    contest k = {c, kin, standings};
    size_t kept = 0, sure = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        set_pair p = pairs->at[i];
        const function_entry *a = form_first(c, p.a), *b = form_first(c, p.b);
        if (kin[p.a] == kin[p.b] || stretches_overlap(a->where, b->where)) continue;
        p.score = cosine_of(a->profile, b->profile);
        enter(&k, p.a, p.b, p.score);
        enter(&k, p.b, p.a, p.score);
        pairs->at[kept++] = p;
    }
    pairs->count = kept;
    for (const set_pair *p = pairs->at; p < pairs->at + kept; p++)
        sure += form_first(c, p->a)->family != form_first(c, p->b)->family &&
                p->score >= SURE_COSINE && p->score >= rival_of(&k, *p) + SURE_LEAD;

    twin_levels levels = {level_within(c), level_for(c->forms.count, sure)};
    aligner *al = aligner_new();
    for (set_pair *p = pairs->at; p < pairs->at + kept; p++)
        p->score = judge(al, c, levels, form_first(c, p->a), form_first(c, p->b), rival_of(&k, *p));
    aligner_free(al);
    return levels;
}
