/* The learners that are made of grown trees: C4.5's threshold, a random forest, and AdaBoost.M1. */
#include "base/parallel.h"
#include "learn/tree.h"

enum { FOREST_TREES = 100, BOOSTING_ROUNDS = 10, CUTS = 100 };

static float *equal_counts(size_t count) {
    float *counts = g_new(float, count);
    for (size_t i = 0; i < count; i++) counts[i] = 1;
    return counts;
}

/* C4.5 wants a twentieth of the cases on each side, within 2 and 25. It lowers the split to the
 * greatest value that it has seen. */
classifier learn_threshold(cases data, G_GNUC_UNUSED uint32_t seed, G_GNUC_UNUSED unsigned jobs) {
    g_autofree float *counts = equal_counts(data.count);
    data.counts = counts;
    classifier stump = {0};
    double least = MIN(CLAMP(data.count / 20.0, 2, 25), floor(data.count / 2.0));
    grow_tree(&stump, data, (tree_rules){.depth = 1, .least = least, .choice = 1});
    float middle = stump.nodes.at->high ? stump.nodes.at->value : INFINITY, cut = -INFINITY;
    classifier_clear(&stump);
    for (size_t i = 0; i < data.count; i++)
        if (data.inputs[i * data.width] <= middle) cut = MAX(cut, data.inputs[i * data.width]);
    return (classifier){SCORE_INPUT, cut, .width = data.width};
}

static float leaf_value(const tree_node *tree, cases data, size_t i) {
    const tree_node *n = tree;
    while (n->high) n = data.inputs[i * data.width + n->input] > n->value ? tree + n->high : n + 1;
    return n->value;
}

typedef struct {
    cases data;
    uint32_t seed;
    classifier trees[FOREST_TREES];
    bool *saw; /* For each tree, which cases. */
} planting;

static void plant(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    planting *p = context;
    cases bag = p->data;
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){p->seed, index}, 2);
    g_autofree float *counts = g_new0(float, bag.count);
    for (size_t i = 0; i < bag.count; i++) counts[g_rand_int_range(random, 0, (int)bag.count)]++;
    for (size_t i = 0; i < bag.count; i++) p->saw[index * bag.count + i] = counts[i] > 0;
    bag.counts = counts;
    size_t choice = g_bit_storage(bag.width); /* The whole part of its log2, and one. */
    grow_tree(&p->trees[index], bag, (tree_rules){DEEPEST_TREE, 1, choice, random});
}

/* Of cuts that tie, the highest. */
static float best_cut(const planting *p) {
    tally above[CUTS] = {0};
    double true_count = 0, best = 0;
    for (size_t i = 0; i < p->data.count; i++) {
        float votes = 0, voters = 0;
        for (size_t t = 0; t < FOREST_TREES; t++) {
            if (p->saw[t * p->data.count + i]) continue;
            votes += leaf_value(p->trees[t].nodes.at, p->data, i);
            voters++;
        }
        for (int c = 0; c < CUTS && votes * CUTS > voters * (float)c; c++)
            above[c].of[p->data.truths[i]]++;
        true_count += p->data.truths[i];
    }
    int chosen = CUTS / 2;
    for (int c = CUTS - 1; c >= 0; c--) {
        double f1 = 2 * above[c].of[true] / (above[c].of[true] + above[c].of[false] + true_count);
        if (f1 > best) chosen = c;
        best = MAX(best, f1);
    }
    return (float)chosen / CUTS;
}

static classifier grow_forest(cases data, uint32_t seed, unsigned jobs, bool tuned) {
    g_autofree bool *saw = g_new(bool, FOREST_TREES *data.count);
    planting p = {.data = data, .seed = seed, .saw = saw};
    parallel_run(&(parallel_loop){.count = FOREST_TREES, .context = &p, .each = plant},
                 &(akin_options){.jobs = jobs});
    classifier forest = {SCORE_VOTES, tuned ? best_cut(&p) : 0.5F, .width = data.width};
    for (size_t t = 0; t < FOREST_TREES; t++) {
        take_trees(&forest, &p.trees[t]);
        classifier_clear(&p.trees[t]);
    }
    return forest;
}

classifier learn_random_forest(cases data, uint32_t seed, unsigned jobs) {
    return grow_forest(data, seed, jobs, false);
}

classifier learn_tuned_forest(cases data, uint32_t seed, unsigned jobs) {
    return grow_forest(data, seed, jobs, true);
}

static bool is_wrong(const tree_node *stump, cases data, size_t i) {
    return (leaf_value(stump, data, i) > 0.5F) != data.truths[i];
}

/* It stops at a stump that is never wrong, or no better than chance, and keeps that one only if it
 * is the first. */
classifier learn_adaboost(cases data, G_GNUC_UNUSED uint32_t seed, G_GNUC_UNUSED unsigned jobs) {
    g_autofree float *counts = equal_counts(data.count);
    data.counts = counts;
    classifier boosted = {SCORE_ODDS, 0.5F, .width = data.width};
    for (int round = 0, last = false; round < BOOSTING_ROUNDS && !last; round++) {
        classifier stump = {0};
        grow_tree(&stump, data, (tree_rules){.depth = 1, .choice = data.width});
        tally wrong = {{0}};
        for (size_t i = 0; i < data.count; i++)
            wrong.of[is_wrong(stump.nodes.at, data, i)] += counts[i];
        last = !wrong.of[true] || wrong.of[true] >= wrong.of[false];
        for (size_t i = 0; !last && i < data.count; i++)
            counts[i] *= (float)(data.count / (2 * wrong.of[is_wrong(stump.nodes.at, data, i)]));
        float say = last ? 1 : (float)log(wrong.of[false] / wrong.of[true]);
        for (tree_node *n = stump.nodes.at; n < stump.nodes.at + stump.nodes.count; n++)
            if (!n->high) n->value = n->value > 0.5F ? say : -say;
        if (!last || !round) take_trees(&boosted, &stump);
        classifier_clear(&stump);
    }
    return boosted;
}
