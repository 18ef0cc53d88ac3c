/* Judges each pair by itself, and then again in the light of the verdicts on the others. */
#include "compare/copied/verdict.h"

#include "base/greatest.h"
#include "compare/copied/chains.h"
#include "compare/copied/parties.h"
#include "learn/logistic.h"

#include <math.h>

/* Keeps the log of a blend finite. */
static const float LEAST_BLEND = 0.02F;
/* Log odds that stand for no partner at all. */
static const float NO_PARTNER = -15;

lead judge_alone(uint32_t a, uint32_t b, const pair_facts *f, const verdict_weights *w) {
    float blends[ROUTE_COUNT] = {0}, totals[ROUTE_COUNT] = {0}, odds = 0;
    for (signal_name s = 0; s < SIGNAL_COUNT; s++) {
        route r = route_of(s);
        totals[r] += w->shares[s];
        blends[r] += w->shares[s] * f->signals[s];
    }
    for (route r = 0; r < ROUTE_COUNT; r++) {
        const route_weights *by = &w->routes[r];
        odds += expf(by->bias + by->slope * logf(blends[r] / totals[r] + LEAST_BLEND) -
                     by->level * f->level - by->size * f->size - by->crowd * f->crowd);
    }
    float log_odds = logf(odds) - (1 - f->trust) * (w->doubt + w->brevity * f->brevity);
    return (lead){{a, b, log_odds}, f->support, f->verbatim};
}

/* Short programs are alike by chance, so theirs may not. */
bool is_link(const cohort *c, set_pair pair) {
    return pair.score > NO_PARTNER && !cohort_is_short(c, pair.a) && !cohort_is_short(c, pair.b);
}

/* A party's three best pairs. With three partners it is in a ring. */
enum { PARTNERS = 3 };
typedef struct {
    float best[PARTNERS];
} partners;

static partners *find_partners(const set_pair_list *links, size_t set_count) {
    partners *of = g_new(partners, set_count);
    for (size_t s = 0; s < set_count; s++) of[s] = (partners){{NO_PARTNER, NO_PARTNER, NO_PARTNER}};
    for (const set_pair *p = links->at; p < links->at + links->count; p++) {
        keep_greatest(of[p->a].best, PARTNERS, p->score);
        keep_greatest(of[p->b].best, PARTNERS, p->score);
    }
    return of;
}

/* For each language family: how many of its students have a partner, and how many are in a ring. */
typedef struct {
    double paired, in_rings;
} prevalence;

static prevalence *count_copiers(const cohort *c, const partners *of) {
    prevalence *in = g_new0(prevalence, language_source_count);
    for (size_t s = 0; s < c->set_count; s++) {
        if (c->sets[s].party != s || c->sets[s].is_reference) continue;
        prevalence *family = &in[c->sets[s].family];
        family->paired += logistic(of[s].best[0]);
        family->in_rings += logistic(of[s].best[PARTNERS - 1]);
    }
    return in;
}

static float best_other(const partners *p, float score) { return p->best[score >= p->best[0]]; }

struct climate {
    const cohort *cohort;
    const verdict_weights *weights;
    chains *chained;
    partners *of;
    prevalence *in;
};

climate *climate_new(set_pair_list *links, const cohort *c, const verdict_weights *w) {
    climate *class = g_new(climate, 1);
    *class = (climate){c, w, .chained = chains_new(links, c->set_count)};
    merge_attempts(links, c);
    class->of = find_partners(links, c->set_count);
    class->in = count_copiers(c, class->of);
    return class;
}

void climate_free(climate *class) {
    if (!class) return;
    g_free(class->chained);
    g_free(class->of);
    g_free(class->in);
    g_free(class);
}

float judge_in_class(const lead *l, const climate *class) {
    const program_set *a = &class->cohort->sets[l->pair.a], *b = &class->cohort->sets[l->pair.b];
    const verdict_weights *w = class->weights;
    float score = l->pair.score;
    /* A small class is drawn towards a tenth in rings, and none in lone pairs. */
    prevalence family = class->in[a->family];
    double whole = a->students + 10;
    /* In a vast collection, how many others copied says nothing of this pair. */
    double bearing = 1 - vastness_of(crowd_of((float)a->population));
    float in_rings = (float)(bearing * (family.in_rings + 1) / whole);
    float in_lone_pairs = (float)(bearing * (family.paired - family.in_rings) / whole);
    float rival =
        MAX(best_other(&class->of[a->party], score), best_other(&class->of[b->party], score));
    float lone = trust_in(class->cohort, l->pair) * logistic((score - rival) / 1.5F);
    float link = weakest_link(class->chained, l->pair.a, l->pair.b);
    link = MAX(link, score);
    float added = w->chain * (link - score) + w->lone * in_lone_pairs * lone +
                  w->ring * in_rings * logistic(link);
    return score + added * l->support;
}
