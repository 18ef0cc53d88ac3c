/* Joins the sets, best link first, and keeps the history: a tree whose edges weaken towards the
 * root. The smaller tree goes under the larger, so no path is longer than the log of the size. */
#include "compare/copied/chains.h"

#include "base/order.h"

#include <math.h>

/* One for each set. */
struct chains {
    uint32_t parent, size;
    float link; /* The score at which it joined its parent; minus infinity at a root. */
};

static chains *root_of(chains *c, uint32_t set) {
    while (c[set].parent != set) set = c[set].parent;
    return &c[set];
}

chains *chains_new(set_pair_list *links, size_t set_count) {
    chains *c = g_new(chains, set_count);
    for (uint32_t s = 0; s < set_count; s++) c[s] = (chains){s, 1, -INFINITY};
    list_sort(links, set_pair_best_first);
    for (const set_pair *p = links->at; p < links->at + links->count; p++) {
        chains *a = root_of(c, p->a), *b = root_of(c, p->b);
        if (a == b) continue;
        chains *larger = a->size < b->size ? b : a, *smaller = a->size < b->size ? a : b;
        larger->size += smaller->size;
        smaller->parent = larger->parent;
        smaller->link = p->score;
    }
    return c;
}

float weakest_link(const chains *c, uint32_t a, uint32_t b) {
    float weakest = INFINITY;
    while (a != b && weakest > -INFINITY) {
        uint32_t *earlier = c[a].link > c[b].link ? &a : &b;
        weakest = c[*earlier].link;
        *earlier = c[*earlier].parent;
    }
    return weakest;
}
