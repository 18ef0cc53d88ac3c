#include "learn/tree.h"

#include "base/order.h"

#include <stdlib.h>

#define NO_GAIN 1e-10

typedef struct {
    float value;
    uint32_t index;
} sample;

typedef struct {
    double gain;
    uint32_t input;
    float value;
} split;

static double total_bits(double no, double yes) {
    return no > 0 && yes > 0 ? (no + yes) * log2(no + yes) - no * log2(no) - yes * log2(yes) : 0;
}

double information_gain(tally whole, tally low) {
    return (total_bits(whole.of[0], whole.of[1]) - total_bits(low.of[0], low.of[1]) -
            total_bits(whole.of[0] - low.of[0], whole.of[1] - low.of[1])) /
           (whole.of[0] + whole.of[1]);
}

static int by_input(const void *a, const void *b) {
    const sample *x = a, *y = b;
    return ORDER(x->value, y->value) ?: ORDER(x->index, y->index);
}

static void try_input(split *best, uint32_t input, sample *samples, size_t count, cases data,
                      tally whole, double least) {
    for (size_t i = 0; i < count; i++)
        samples[i].value = data.inputs[samples[i].index * data.width + input];
    qsort(samples, count, sizeof *samples, by_input);
    tally low = {{0}};
    for (const sample *s = samples; s + 1 < samples + count; s++) {
        low.of[data.truths[s->index]] += data.counts[s->index];
        double weight = low.of[0] + low.of[1];
        if (s->value == s[1].value || MIN(weight, whole.of[0] + whole.of[1] - weight) < least)
            continue;
        double gain = information_gain(whole, low);
        float middle = s->value / 2 + s[1].value / 2;
        if (gain > best->gain + NO_GAIN)
            *best = (split){gain, input, middle < s[1].value ? middle : s->value};
    }
}

/* It recurses no deeper than `rules.depth`. */
static void grow(classifier *c, sample *samples, size_t count, cases data, tree_rules rules) {
    tally whole = {{0}};
    for (size_t i = 0; i < count; i++)
        whole.of[data.truths[samples[i].index]] += data.counts[samples[i].index];
    split best = {0};
    uint32_t inputs[MOST_INPUTS];
    for (uint32_t i = 0; i < MOST_INPUTS; i++) inputs[i] = i;
    bool may_branch = rules.depth && whole.of[0] > 0 && whole.of[1] > 0;
    for (int i = 0; may_branch && i < (int)data.width && (i < (int)rules.choice || !best.gain);
         i++) {
        int drawn = rules.random ? g_rand_int_range(rules.random, i, (int)data.width) : i;
        try_input(&best, inputs[drawn], samples, count, data, whole, rules.least);
        inputs[drawn] = inputs[i];
    }
    size_t place = c->nodes.count, low = 0;
    float share = (float)(whole.of[1] / (whole.of[0] + whole.of[1]));
    *list_push(&c->nodes) =
        (tree_node){.input = best.input, .value = best.gain ? best.value : share};
    if (!best.gain) return;

    for (size_t i = 0; i < count; i++) {
        sample s = samples[i];
        if (data.inputs[s.index * data.width + best.input] > best.value) continue;
        samples[i] = samples[low];
        samples[low++] = s;
    }
    rules.depth--;
    grow(c, samples, low, data, rules);
    c->nodes.at[place].high = c->nodes.count;
    grow(c, samples + low, count - low, data, rules);
}

void grow_tree(classifier *c, cases data, tree_rules rules) {
    g_autofree sample *samples = g_new(sample, data.count);
    size_t count = 0;
    for (uint32_t i = 0; i < data.count; i++)
        if (data.counts[i] > 0) samples[count++] = (sample){0, i};
    grow(c, samples, count, data, rules);
}

void take_trees(classifier *c, const classifier *more) {
    size_t first = c->nodes.count;
    for (size_t i = 0; i < more->nodes.count; i++) {
        tree_node n = more->nodes.at[i];
        if (n.high) n.high += first;
        *list_push(&c->nodes) = n;
    }
}
