/* The model's vectors are near for twins, but also for functions on one topic, and for relatives
 * such as `read` and `write`. So twins must be each other's nearest, and nearer than chance makes
 * likely among so many. Where the two show signs of being relatives, they must be nearer still. */
#include "compare/functions/twins.h"

#include "base/radix.h"
#include "compare/functions/score.h"
#include "compare/meaning/dots.h"

#include <math.h>

enum { NEIGHBOURS = 3, NEIGHBOURS_ACROSS = 8, REACH = 8, LEAST_LOGIC = 5 };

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

static bool may_be_twin(const function_entry *f) {
    return f->logic >= LEAST_LOGIC && !f->is_slight;
}

static bool may_be_twin_within(const function_entry *f) { return may_be_twin(f) && !f->is_small; }

proposal twins_proposal(const catalogue *c, bool across) {
    if (across && c->family_count < 2) return (proposal){0};
    /* Rivals count too, and the signs give only a rough angle. */
    float least_cosine = (across ? LOWEST_TWIN_LEVEL : level_within(c)) - 0.15F;
    return (proposal){PART_OF_SIGNS,
                      across ? may_be_twin : may_be_twin_within,
                      across,
                      {across ? NEIGHBOURS_ACROSS : NEIGHBOURS,
                       (unsigned)(SIGNATURE_BITS * acosf(least_cosine) / G_PI), .reach = REACH}};
}

typedef struct {
    int8_t meaning[MEANING_WIDTH];
    float scale;
} vector;

static void read_vector(vector *out, referee *r, const function_entry *f) {
    memcpy(out->meaning, catalogue_meaning(&r->meanings, r->catalogue, f->place), MEANING_WIDTH);
    out->scale = f->scale;
}

static float cosine_of(referee *r, const vector *a, const function_entry *b) {
    const int8_t *other = catalogue_meaning(&r->meanings, r->catalogue, b->place);
    int32_t dot;
    dot_kernel_at(0)(&dot, a->meaning, &other, 1, MEANING_WIDTH);
    return (float)dot * (a->scale * b->scale);
}

/* The second sides are read in the order of their places, so each shard is opened once. */
void twins_measure(set_pair_list *pairs, referee *r) {
    size_t count = pairs->count;
    LIST(vector) firsts = {0};
    g_autofree uint32_t *first_of = g_new(uint32_t, count + 1);
    g_autofree uint64_t *order = g_new(uint64_t, 2 * count + 1);
    for (size_t i = 0; i < count; i++) {
        const set_pair *p = &pairs->at[i];
        if (!i || p->a != p[-1].a)
            read_vector(list_push(&firsts), r, form_first(r->catalogue, p->a));
        first_of[i] = firsts.count - 1;
        order[i] = (uint64_t)form_first(r->catalogue, p->b)->place << 32 | i;
    }
    sort_by_top_bits(order, order + count, count, 32);
    for (size_t i = 0; i < count; i++) {
        uint32_t n = order[i];
        pairs->at[n].score =
            cosine_of(r, &firsts.at[first_of[n]], form_first(r->catalogue, pairs->at[n].b));
    }
    g_free(firsts.at);
}

static bool mentions(const referee *r, const function_entry *f, uint32_t name) {
    body b = body_of_entry(r, f);
    for (uint32_t i = b.first; i + 1 < b.end; i++)
        if (b.source->labels[i] == name && b.source->labels[i + 1] == '(') return true;
    return false;
}

/* The cosine that two of one family need. */
static float needed_within(const referee *r, float level, const function_entry *a,
                           const function_entry *b) {
    bool one_file = a->where.source == b->where.source;
    bool one_name = a->name == b->name;
    bool delegates = mentions(r, a, b->name) || mentions(r, b, a->name);
    if (a->is_small || b->is_small || (one_name ? one_file : delegates)) return 1;
    overlap_of_bodies o = align_entries(r, a, b);
    /* Relatives are made of the same calls and members. Two that follow one pattern, and yet are
     * no copies, differ where it matters. */
    float related = ramp((float)count_shared_names(r->aligner), 3, 7),
          patterned = ramp(o.shared, 0.42F, 0.58F);
    if (one_file) return level + 0.1F + 0.5F * MAX(related, ramp(o.shared, 0.3F, 0.5F));
    if (o.shared >= 0.58F) return 1;
    float brief = ramp((float)MIN(a->logic, b->logic), 20, 10);
    return level + (HIGHEST_LEVEL + 0.03F + 0.1F * brief - level) * MAX(related, patterned) +
           0.1F * patterned;
}

static float judge(const referee *r, twin_levels levels, const function_entry *a,
                   const function_entry *b, float cosine, float rival) {
    if (stretches_overlap(a->where, b->where)) return 0;
    bool across = a->family != b->family;
    float needed = across ? levels.across : levels.within;
    float least = MIN(a->logic, b->logic), most = MAX(a->logic, b->logic);
    if (least < LEAST_LOGIC || a->is_slight || b->is_slight) needed = 1;
    float past_rival = rival + (1 - rival) * (across ? LEAD_ACROSS : LEAD_WITHIN);
    if (!across && cosine >= MAX(needed, past_rival)) needed = needed_within(r, needed, a, b);
    needed += 0.3F * ramp(most / MAX(least, 1), 1.5F, 3);
    return score_against(MIN(cosine, NOT_EXACT), MAX(needed, past_rival));
}

float twin_score(referee *r, twin_levels levels, const function_entry *a, const function_entry *b) {
    vector first;
    read_vector(&first, r, a);
    return judge(r, levels, a, b, cosine_of(r, &first, b), 0);
}

/* A form's nearest in one family, and the nearest that is no copy of that one. */
typedef struct {
    float best, rival;
    uint32_t kin;
} standing;

static void enter(standing *s, uint32_t kin, float cosine) {
    if (s->kin != kin) s->rival = MAX(s->rival, MIN(s->best, cosine));
    if (cosine > s->best) *s = (standing){cosine, s->rival, kin};
}

static float rival_at(standing s, float cosine) { return cosine < s.best ? s.best : s.rival; }

/* For each pair, the best cosine that either side has with another. It takes one family of partners
 * at a time. */
static float *find_rivals(const set_pair_list *pairs, const catalogue *c, const uint32_t *kin) {
    float *rivals = g_new0(float, pairs->count + 1);
    g_autofree uint8_t *families = g_new(uint8_t, c->forms.count + 1);
    for (uint32_t i = 0; i < c->forms.count; i++) families[i] = form_first(c, i)->family;
    for (size_t family = 0; family < c->family_count; family++) {
        g_autofree standing *standings = g_new0(standing, c->forms.count);
        for (size_t i = 0; i < pairs->count; i++) {
            set_pair p = pairs->at[i];
            if (families[p.b] == family) enter(&standings[p.a], kin[p.b], p.score);
            if (families[p.a] == family) enter(&standings[p.b], kin[p.a], p.score);
        }
        for (size_t i = 0; i < pairs->count; i++) {
            set_pair p = pairs->at[i];
            if (families[p.b] == family)
                rivals[i] = MAX(rivals[i], rival_at(standings[p.a], p.score));
            if (families[p.a] == family)
                rivals[i] = MAX(rivals[i], rival_at(standings[p.b], p.score));
        }
    }
    return rivals;
}

twin_levels twins_score(set_pair_list *pairs, const referee *r, const uint32_t *kin) {
    const catalogue *c = r->catalogue;
    size_t kept = 0, sure = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        set_pair p = pairs->at[i];
        if (kin[p.a] != kin[p.b] &&
            !stretches_overlap(form_first(c, p.a)->where, form_first(c, p.b)->where))
            pairs->at[kept++] = p;
    }
    pairs->count = kept;
    g_autofree float *rivals = find_rivals(pairs, c, kin);
    for (size_t i = 0; i < kept; i++) {
        set_pair p = pairs->at[i];
        sure += p.score >= SURE_COSINE && p.score >= rivals[i] + SURE_LEAD &&
                form_first(c, p.a)->family != form_first(c, p.b)->family;
    }
    twin_levels levels = {level_within(c), level_for(c->forms.count, sure)};
    for (size_t i = 0; i < kept; i++) {
        set_pair *p = &pairs->at[i];
        p->score = judge(r, levels, form_first(c, p->a), form_first(c, p->b), p->score, rivals[i]);
    }
    return levels;
}
