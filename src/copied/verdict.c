/* Judges each pair by itself, and then again in the light of the verdicts on the others. */
#include "copied/verdict.h"

#include "base/greatest.h"
#include "copied/chains.h"
#include "copied/parties.h"
#include "learn/logistic.h"

#include <math.h>

/* Keeps the log of a blend finite. */
static const float LEAST_BLEND = 0.02F;
/* Log odds that stand for no partner at all. */
static const float NO_PARTNER = -15;

static void judge_alone(findings *found, const verdict_weights *w) {
    route routes[SIGNAL_COUNT];
    float totals[ROUTE_COUNT] = {0};
    for (signal_name s = 0; s < SIGNAL_COUNT; s++) totals[routes[s] = route_of(s)] += w->shares[s];
    for (size_t i = 0; i < found->pairs.count; i++) {
        const pair_facts *f = &found->facts[i];
        float blends[ROUTE_COUNT] = {0}, odds = 0;
        for (signal_name s = 0; s < SIGNAL_COUNT; s++)
            blends[routes[s]] += w->shares[s] * f->signals[s];
        for (route r = 0; r < ROUTE_COUNT; r++) {
            const route_weights *by = &w->routes[r];
            odds += expf(by->bias + by->slope * logf(blends[r] / totals[r] + LEAST_BLEND) -
                         by->level * f->level - by->size * f->size - by->crowd * f->crowd);
        }
        found->pairs.at[i].score =
            logf(odds) - (1 - f->trust) * (w->doubt + w->brevity * f->brevity);
    }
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
        prevalence *family = &in[cohort_program(c, s)->families[0]];
        family->paired += logistic(of[s].best[0]);
        family->in_rings += logistic(of[s].best[PARTNERS - 1]);
    }
    return in;
}

static float best_other(const partners *p, float score) { return p->best[score >= p->best[0]]; }

/* The pairs that may vouch for others. Short programs are alike by chance, so theirs may not. */
static set_pair_list find_links(const findings *found) {
    set_pair_list links = {0};
    list_reserve(&links, 1);
    for (size_t i = 0; i < found->pairs.count; i++) {
        set_pair p = found->pairs.at[i];
        bool judged = !cohort_is_short(found->cohort, p.a) && !cohort_is_short(found->cohort, p.b);
        if (judged && p.score > NO_PARTNER) *list_push(&links) = p;
    }
    return links;
}

static void judge_in_class(findings *found, const verdict_weights *w) {
    size_t set_count = found->cohort->set_count;
    set_pair_list links = find_links(found);
    const program_set *sets = found->cohort->sets;
    g_autofree chains *chained = chains_new(&links, set_count);
    merge_attempts(&links, found->cohort);
    g_autofree partners *of = find_partners(&links, set_count);
    g_autofree prevalence *in = count_copiers(found->cohort, of);
    for (size_t i = 0; i < found->pairs.count; i++) {
        set_pair *p = &found->pairs.at[i];
        const pair_facts *f = &found->facts[i];
        /* A small class is drawn towards a tenth in rings, and none in lone pairs. */
        prevalence family = in[cohort_program(found->cohort, p->a)->families[0]];
        double whole = sets[p->a].students + 10;
        float in_rings = (float)((family.in_rings + 1) / whole);
        float in_lone_pairs = (float)((family.paired - family.in_rings) / whole);
        float rival = MAX(best_other(&of[sets[p->a].party], p->score),
                          best_other(&of[sets[p->b].party], p->score));
        float lone = f->trust * logistic((p->score - rival) / 1.5F);
        float link = MAX(weakest_link(chained, p->a, p->b), p->score);
        float added = w->chain * (link - p->score) + w->lone * in_lone_pairs * lone +
                      w->ring * in_rings * logistic(link);
        p->score += added * f->support;
    }
    g_free(links.at);
}

void judge(findings *found, const verdict_weights *weights) {
    judge_alone(found, weights);
    judge_in_class(found, weights);
}
