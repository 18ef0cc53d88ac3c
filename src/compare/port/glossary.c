#include "compare/port/glossary.h"

#include "base/order.h"

#include <math.h>
#include <stdlib.h>

static const float DOUBT = 0.3F; /* What one pair says is not yet sure. */

void testimony_close(testimony *t) {
    if (!t->links.count) return;
    list_sort(&t->links, by_value64);
    size_t kept = 1;
    for (size_t i = 1; i < t->links.count; i++)
        if (t->links.at[i] != t->links.at[kept - 1]) t->links.at[kept++] = t->links.at[i];
    t->links.count = kept;
}

typedef struct {
    name_link link; /* First, so that votes sort as links do. */
    uint32_t weight;
} vote;

enum { WHOLE_VOTE = 256 };

glossary glossary_from(const trees *t, const testimony *testimonies, size_t count) {
    glossary made = {t, g_new0(glossary_entry, t->names.count + 1)};
    g_autofree uint32_t *last_heard = g_new0(uint32_t, t->names.count + 1);
    LIST(vote) votes = {0};
    for (uint32_t i = 0; i < count; i++) {
        const testimony *said = &testimonies[i];
        for (size_t k = 0; said->weight > 0 && k < said->links.count; k++) {
            name_link l = said->links.at[k];
            *list_push(&votes) = (vote){l, (uint32_t)(said->weight * WHOLE_VOTE)};
            for (int shift = 0; shift <= 32; shift += 32) {
                uint32_t x = (uint32_t)(l >> shift);
                if (last_heard[x] != i + 1) made.entries[x].total += said->weight;
                last_heard[x] = i + 1;
            }
        }
    }
    list_sort(&votes, by_value64);
    for (size_t i = 0; i < votes.count;) {
        name_link l = votes.at[i].link;
        uint32_t sum = 0;
        for (; i < votes.count && votes.at[i].link == l; i++) sum += votes.at[i].weight;
        keep_heaviest(made.entries[l >> 32].renderings, MOST_RENDERINGS,
                      (weighted){(uint32_t)l, (float)sum / WHOLE_VOTE});
        keep_heaviest(made.entries[(uint32_t)l].renderings, MOST_RENDERINGS,
                      (weighted){l >> 32, (float)sum / WHOLE_VOTE});
    }
    g_free(votes.at);
    return made;
}

void glossary_clear(glossary *g) { g_clear_pointer(&g->entries, g_free); }

float firmness(const glossary *g, uint32_t x, weighted rendering, const testimony *without) {
    name_link l = link_of(x, rendering.id);
    bool is_own = without && without->links.count &&
                  bsearch(&l, without->links.at, without->links.count, sizeof l, by_value64);
    float own = is_own ? without->weight : 0;
    if (rendering.weight <= own) return 0;
    float totals = (g->entries[x].total - own) * (g->entries[rendering.id].total - own);
    return (rendering.weight - own) / (sqrtf(MAX(totals, 0)) + DOUBT);
}

float firmness_between(const glossary *g, uint32_t x, uint32_t y, const testimony *without) {
    for (int i = 0; i < MOST_RENDERINGS; i++) {
        weighted there = g->entries[x].renderings[i], back = g->entries[y].renderings[i];
        if (there.id == y && there.weight > 0) return firmness(g, x, there, without);
        if (back.id == x && back.weight > 0) return firmness(g, y, back, without);
    }
    return 0;
}

uint32_t spelling_in_common(const glossary *g, uint32_t x, bool side) {
    weighted best = g->entries[x].renderings[0];
    bool is_known = !side && firmness(g, x, best, NULL) > LIKELY_RENDERING;
    return g->trees->names.at[is_known ? best.id : x].spelling;
}
