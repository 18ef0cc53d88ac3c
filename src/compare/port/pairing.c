/* Pairs are found as a cipher is broken. The first round goes by content alone. Each clear pair is
 * then aligned, which shows what its callees, fields, class and file are called on the other side,
 * and the next round knows those names. A pair never counts as evidence for itself, so a later
 * round can undo an early mistake. */
#include "compare/port/pairing.h"

#include "base/order.h"
#include "base/parallel.h"
#include "compare/port/align.h"
#include "compare/port/suitors.h"

#include <math.h>

enum { ROUNDS = 5, FEW_STEPS = 16 };

static const float LEAD = 0.5F, FIT = 2; /* How much these count, beside the evidence. */
static const float CHANCE_SHARE = 0.45F; /* So much of two unrelated routines may align. */
static const float BAR = 0.9F;           /* The sum that scores 0.5; */
static const float FIRST_BAR = 0.6F;     /* and the same before any name is known. */
static const float SOFTNESS = 0.2F, SURE_EXCESS = 0.6F;

typedef struct {
    uint32_t a, b;
    float evidence;
} offer;

static int by_evidence(const void *a, const void *b) {
    const offer *x = a, *y = b;
    return ORDER(y->evidence, x->evidence) ?: ORDER(x->a, y->a) ?: ORDER(x->b, y->b);
}

/* The evidence for the routine's best suitor other than `partner`. */
static float runner_up(const suitors *list, uint32_t partner) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->at[i].other != partner) return list->at[i].evidence;
    return 0;
}

/* The strongest evidence goes first. `evidence` gets that of each routine's pair. */
static void assign(pairing *p, float *evidence, const suitors *lists, size_t count) {
    LIST(offer) offers = {0};
    for (uint32_t r = 0; r < count; r++) {
        p->partners[r] = NONE;
        p->scores[r] = 0;
        for (const suitor *s = lists[r].at; s < lists[r].at + lists[r].count; s++)
            if (s->evidence > 0)
                *list_push(&offers) = (offer){MIN(r, s->other), MAX(r, s->other), s->evidence};
    }
    list_sort(&offers, by_evidence);
    for (size_t i = 0; i < offers.count; i++) {
        offer o = offers.at[i];
        if (p->partners[o.a] != NONE || p->partners[o.b] != NONE) continue;
        p->partners[o.a] = o.b;
        p->partners[o.b] = o.a;
        evidence[o.a] = evidence[o.b] = o.evidence;
    }
    g_free(offers.at);
}

typedef struct {
    pairing *pairing;
    const float *evidence;
    const suitors *lists;
    bool is_first;
} round_job;

/* Long routines that do not align speak against a pair, and those that do speak for it. */
static float fit_of(const alignment *aligned) {
    if (aligned->is_partial) return 0;
    float share = (aligned_share(aligned, false) + aligned_share(aligned, true)) / 2;
    float size = (float)MAX(aligned->sides[0]->steps.count, aligned->sides[1]->steps.count);
    return (share - CHANCE_SHARE) * size / (size + FEW_STEPS);
}

/* Scores the pair of routine `a`, and takes down what it says. */
static void hear_pair(void *context, G_GNUC_UNUSED void *scratch, size_t a) {
    const round_job *job = context;
    const pairing *p = job->pairing;
    uint32_t b = p->partners[a];
    testimony *said = &p->testimonies[a];
    said->links.count = 0;
    said->weight = 0;
    if (b == NONE) return;
    const routine *x = &p->glossary.trees->routines.at[a], *y = &p->glossary.trees->routines.at[b];
    alignment aligned = align_routines(&p->glossary, x, y);
    float lead = job->evidence[a] - MAX(runner_up(&job->lists[a], b), runner_up(&job->lists[b], a));
    float sum = job->evidence[a] + LEAD * lead + FIT * fit_of(&aligned);
    float excess = sum - (job->is_first ? FIRST_BAR : BAR);
    p->scores[a] = p->scores[b] = 0.5F + 0.5F * excess / (SOFTNESS + fabsf(excess));
    said->weight = CLAMP(excess / SURE_EXCESS, 0, 1) * CLAMP(lead / SOFTNESS, 0, 1);
    for (int k = 0; k < TITLE_COUNT; k++)
        *list_push(&said->links) = link_of(x->titles[k], y->titles[k]);
    if (said->weight > 0) hear_alignment(said, &aligned);
    testimony_close(said);
    g_free(aligned.rows.at);
}

pairing pair_routines(const trees *t, const akin_options *options) {
    size_t count = t->routines.count;
    pairing p = {g_new(uint32_t, count), g_new0(float, count), g_new0(testimony, t->split),
                 glossary_from(t, NULL, 0)};
    for (size_t r = 0; r < count; r++) p.partners[r] = NONE;
    g_autofree suitors *lists = g_new0(suitors, count);
    g_autofree float *evidence = g_new0(float, count);
    views v = views_of(t, options);
    for (int round = 0; round < ROUNDS; round++) {
        find_suitors(lists, &v, &p, round == 0, options);
        assign(&p, evidence, lists, count);
        round_job job = {&p, evidence, lists, round == 0};
        parallel_run(&(parallel_loop){NULL, t->split, &job, .each = hear_pair}, options);
        glossary_clear(&p.glossary);
        p.glossary = glossary_from(t, p.testimonies, t->split);
    }
    views_clear(&v);
    return p;
}

void pairing_clear(pairing *p) {
    for (size_t i = 0; i < p->glossary.trees->split; i++) g_free(p->testimonies[i].links.at);
    g_free(p->testimonies);
    g_free(p->partners);
    g_free(p->scores);
    glossary_clear(&p->glossary);
}
