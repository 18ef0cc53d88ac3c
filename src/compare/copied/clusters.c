#include "compare/copied/clusters.h"

#include "base/forest.h"

/* In log odds. A weaker link seldom lifts a pair to a flag. */
static const float LEAST_LINK = -3;

/* The second round takes at most so many pairs, so its time grows in step with the collection. */
enum { SPARE_PAIRS = 500000, PAIRS_A_SET = 12, LARGEST_CLUSTER = 4096 };

/* Joins the sets, best link first, into clusters of at most `largest`. Returns their pairs. */
static uint64_t join_sets(uint32_t *parents, size_t set_count, const set_pair_list *links,
                          uint32_t largest) {
    g_autofree uint32_t *sizes = g_new(uint32_t, set_count);
    for (uint32_t s = 0; s < set_count; s++) parents[s] = s, sizes[s] = 1;
    uint64_t pairs = 0;
    for (size_t i = 0; i < links->count && links->at[i].score > LEAST_LINK; i++) {
        uint32_t a = forest_root(parents, links->at[i].a), b = forest_root(parents, links->at[i].b);
        if (a == b || sizes[a] + sizes[b] > largest) continue;
        pairs += (uint64_t)sizes[a] * sizes[b];
        sizes[a] += sizes[b];
        parents[b] = a;
    }
    return pairs;
}

uint32_t *find_clusters(set_pair_list *links, size_t set_count, bool is_exhaustive) {
    g_autofree uint32_t *parents = g_new0(uint32_t, set_count);
    if (!is_exhaustive) {
        list_sort(links, set_pair_best_first);
        uint32_t largest = LARGEST_CLUSTER;
        while (join_sets(parents, set_count, links, largest) >
               SPARE_PAIRS + PAIRS_A_SET * set_count)
            largest /= 2;
    }
    uint32_t *next = g_new(uint32_t, set_count);
    g_autofree uint32_t *least = g_new(uint32_t, set_count);
    for (size_t s = 0; s < set_count; s++) least[s] = NO_SET;
    for (uint32_t s = set_count; s--;) {
        uint32_t root = forest_root(parents, s);
        next[s] = least[root];
        least[root] = s;
    }
    return next;
}
