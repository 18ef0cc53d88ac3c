#include "meaning/odds.h"

#include <math.h>

/* The move brings any two nearest neighbours together, so it says little unless there are crowds.
 * Two programs are more alike by chance among many, and in one language. A collection in which most
 * have a near neighbour is likely one of twins, and in one with many loners a crowd has drawn some
 * in. */
void find_clues(clues *out, const gathering *g, const set_pair *pairs, size_t count) {
    const akin_options one_thread = {.jobs = 1};
    g_autofree set_pair *unmoved = g_memdup2(pairs, count * sizeof *pairs);
    g_autofree set_pair *moved = g_memdup2(pairs, count * sizeof *pairs);
    space_measure(g->points, unmoved, count, &one_thread);
    space_measure(&g->moved, moved, count, &one_thread);
    float size = logf((float)MIN(g->points->count, 1000) / 2) / 6;
    float crowded = (float)g->crowd / (float)(g->crowd + 5), sparse = 1 - crowded;
    float twinned = size * (MIN(g->nearness - 2 * g->kinship, 0.55F) - 0.4F);
    for (size_t i = 0; i < count; i++) {
        float before = unmoved[i].score - 1.5F * g->kinship;
        float both = (before + 3 * moved[i].score) / 4;
        float alike = g->languages[pairs[i].a] == g->languages[pairs[i].b];
        float farther = MIN(g->nearest[pairs[i].a], g->nearest[pairs[i].b]);
        float stray = crowded * crowded * MIN(4 * g->loners, 1) * loneliness_of(farther);
        out[i] = (clues){{1, both, crowded, crowded * both, sparse * sparse * before, size,
                          size * crowded, size * both, alike, stray, twinned, twinned * sparse}};
    }
}
