/* Personalised PageRank by local pushes (Andersen, Chung and Lang, 2006). Probability that is
 * spread too thinly is not followed further, so a walk sees only its part of the graph. */
#include "compare/methods/simon/walk.h"

#include "base/radix.h"

#include <string.h>

static const float RESTART = 0.15F;
static const float LEAST_PUSHED = 5e-5F; /* Along one link. */
static const float LEAST_KEPT = 2e-5F;

typedef struct {
    float settled, waiting;
    float enough; /* To be worth a push. */
} place;

struct walker {
    const wordnet *net;
    place *places;
    LIST(uint32_t) reached, queue;
};

walker *walker_new(const wordnet *net) {
    walker *w = g_new0(walker, 1);
    w->net = net;
    w->places = g_new0(place, net->synset_count);
    for (uint32_t s = 0; s < net->synset_count; s++)
        w->places[s].enough = LEAST_PUSHED * (float)MAX(net->starts[s + 1] - net->starts[s], 1);
    return w;
}

void walker_free(walker *w) {
    g_free(w->places);
    g_free(w->reached.at);
    g_free(w->queue.at);
    g_free(w);
}

static inline void arrive(walker *w, uint32_t synset, float share) {
    place *p = &w->places[synset];
    if (p->waiting == 0 && p->settled == 0) *list_push(&w->reached) = synset;
    bool was_queued = p->waiting >= p->enough;
    p->waiting += share;
    if (!was_queued && p->waiting >= p->enough) *list_push(&w->queue) = synset;
}

/* The bits of positive floats are in their order. */
static void sort_heaviest_first(term_list *terms) {
    g_autofree uint64_t *packed = g_new(uint64_t, 2 * terms->count + 1);
    uint32_t bits;
    for (size_t i = 0; i < terms->count; i++) {
        memcpy(&bits, &terms->at[i].weight, sizeof bits);
        packed[i] = (uint64_t)~bits << 32 | terms->at[i].key;
    }
    sort_by_top_bits(packed, packed + terms->count, terms->count, 64);
    for (size_t i = 0; i < terms->count; i++) {
        bits = ~(uint32_t)(packed[i] >> 32);
        memcpy(&terms->at[i].weight, &bits, sizeof bits);
        terms->at[i].key = (uint32_t)packed[i];
    }
}

term_list walk_from(walker *w, uint32_t synset) {
    w->reached.count = w->queue.count = 0;
    arrive(w, synset, 1);
    for (size_t next = 0; next < w->queue.count; next++) {
        uint32_t s = w->queue.at[next], first = w->net->starts[s], end = w->net->starts[s + 1];
        place *p = &w->places[s];
        float share = (1 - RESTART) * p->waiting / (float)MAX(end - first, 1);
        p->settled += RESTART * p->waiting;
        p->waiting = 0;
        for (uint32_t i = first; i < end; i++) arrive(w, w->net->links[i], share);
    }
    term_list signature = {0};
    list_reserve(&signature, 1);
    for (const uint32_t *s = w->reached.at; s < w->reached.at + w->reached.count; s++) {
        place *p = &w->places[*s];
        float probability = p->settled + RESTART * p->waiting;
        if (probability >= LEAST_KEPT) *list_push(&signature) = (term){*s, probability};
        p->settled = p->waiting = 0;
    }
    sort_heaviest_first(&signature);
    return signature;
}
