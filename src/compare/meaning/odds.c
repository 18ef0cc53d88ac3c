#include "compare/meaning/odds.h"

#include <math.h>

/* The move brings any two nearest neighbours together, so it says little unless there are crowds.
 * Two programs are more alike by chance among many, and in one language. A collection in which most
 * have a near neighbour is likely one of twins, and in one with many loners a crowd has drawn some
 * in. */
void find_clues(clues *out, const gathering *g, measured_pairs pairs) {
    float size = logf((float)MIN(g->moved.count, 1000) / 2) / 6;
    float crowded = (float)g->crowd / (float)(g->crowd + 5), sparse = 1 - crowded;
    float twinned = size * (MIN(g->nearness - 2 * g->kinship, 0.55F) - 0.4F);
    for (size_t i = 0; i < pairs.count; i++) {
        uint32_t a = pairs.at[i].a, b = pairs.at[i].b;
        float before = pairs.before[i] - 1.5F * g->kinship;
        float both = (before + 3 * pairs.moved[i]) / 4;
        float alike = g->languages[a] == g->languages[b];
        float farther = MIN(g->places[a].nearest, g->places[b].nearest);
        float stray = crowded * crowded * MIN(4 * g->loners, 1) * loneliness_of(farther);
        out[i] = (clues){{1, both, crowded, crowded * both, sparse * sparse * before, size,
                          size * crowded, size * both, alike, stray, twinned, twinned * sparse}};
    }
}

/* The odds of any one pair fall as a collection grows past what the clues are calibrated for.
 * Unless crowds are the rule they fall much faster, as near neighbours are then mostly mere
 * relatives. */
static float fading_of(const gathering *g) {
    float crowd = (float)g->crowd + 1;
    return logf((float)g->moved.count / SMALL_COLLECTION) * (2 + 8 / (crowd * crowd));
}

/* Three grounds that hold at any size. */
static float log_odds_among_many(const gathering *g, set_pair pair, float before, float moved) {
    const surroundings *a = &g->places[pair.a], *b = &g->places[pair.b];
    float logic = shared_logic(&g->signatures[pair.a], &g->signatures[pair.b]);
    float sparse = 5 / (MIN(a->crowd, b->crowd) + 5);
    float as_copies = before + logic - 1.45F;
    float as_twins = before + logic / 2 - MIN(a->level, b->level) - 0.37F;
    float in_a_crowd = 0.1F * before + 0.9F * moved - sparse / 2 - 0.8F;
    /* One author's template would else tie the crowds of all tasks together. */
    float in_two_crowds = 4 * (1 - sparse) * (1 - sparse) * MAX(0.9F - moved, 0);
    return 15 * MAX(MAX(as_copies, as_twins) - in_two_crowds, in_a_crowd);
}

void find_log_odds(float *out, const model *m, const gathering *g, measured_pairs pairs) {
    g_autofree clues *found = g_new(clues, pairs.count);
    find_clues(found, g, pairs);
    for (size_t i = 0; i < pairs.count; i++) {
        float sum = 0;
        for (size_t k = 0; k < CLUE_COUNT; k++)
            sum += m->header->clue_weights[k] * found[i].values[k];
        out[i] = sum;
    }
    float fading = fading_of(g);
    for (size_t i = 0; g->signatures && i < pairs.count; i++) {
        float own = log_odds_among_many(g, pairs.at[i], pairs.before[i], pairs.moved[i]);
        out[i] = MAX(out[i] - fading, own);
    }
}
