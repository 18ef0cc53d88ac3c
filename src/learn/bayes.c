/* The learners that take each input of each class for normally distributed: naive Bayes, and the
 * Hoeffding tree, whose leaves are such models. A leaf splits once it has seen enough cases to be
 * sure which input is best. */
#include "learn/tree.h"

enum { GRACE = 200, SPLITS_TRIED = 10 };

#define LEAST_DEVIATION 1e-4
#define DOUBT 1e-7
#define TIE 0.05
#define LEAST_SHARE 0.01

typedef struct {
    double count, mean, squares, low, high; /* `squares` sums those of the deviations. */
} moments;

typedef struct {
    uint32_t low, input; /* A branch has its children at `low` and the next. 0 in a leaf. */
    float value;
    uint32_t depth;
    tally seen; /* It starts with the share that its parent expected. */
    double seen_at_last_try;
    size_t majority_right, bayes_right;
    moments of[MOST_INPUTS][2];
} sprout;

typedef LIST(sprout) sprout_list;

static void observe(sprout *s, const float *inputs, size_t width, bool truth) {
    s->seen.of[truth]++;
    for (size_t i = 0; i < width; i++) {
        moments *m = &s->of[i][truth];
        double x = inputs[i], step = x - m->mean;
        m->low = m->count ? MIN(m->low, x) : x;
        m->high = m->count ? MAX(m->high, x) : x;
        m->mean += step / ++m->count;
        m->squares += step * (x - m->mean);
    }
}

static bell bell_of(const moments *m) {
    return (bell){(float)m->mean, (float)MAX(sqrt(m->squares / m->count), LEAST_DEVIATION)};
}

/* Without `by_bayes`, or if it has seen one class alone, the leaf goes by its majority. */
static void add_leaf(classifier *c, const sprout *s, bool by_bayes) {
    tree_node leaf = {.value = (float)log((s->seen.of[1] + 1) / (s->seen.of[0] + 1))};
    if (by_bayes && s->of[0][0].count && s->of[0][1].count) {
        leaf.bells = c->bells.count + 1;
        for (size_t i = 0; i < c->width; i++)
            *list_push(&c->bells) = (bell_pair){{bell_of(&s->of[i][0]), bell_of(&s->of[i][1])}};
    }
    *list_push(&c->nodes) = leaf;
}

classifier learn_naive_bayes(cases data, G_GNUC_UNUSED uint32_t seed, G_GNUC_UNUSED unsigned jobs) {
    sprout all = {0};
    for (size_t i = 0; i < data.count; i++)
        observe(&all, data.inputs + i * data.width, data.width, data.truths[i]);
    classifier c = {SCORE_ODDS, 0.5F, .width = data.width};
    add_leaf(&c, &all, true);
    return c;
}

static bool bayes_says(const sprout *s, const float *inputs, size_t width) {
    classifier c = {SCORE_ODDS, 0.5F, .width = width};
    add_leaf(&c, s, true);
    float score = classify_one(&c, inputs);
    classifier_clear(&c);
    return score > 0.5F;
}

static double count_up_to(const moments *m, double x) {
    if (!m->count || x < m->low) return 0;
    if (x >= m->high) return m->count;
    return m->count * erfc((m->mean - x) / (bell_of(m).deviation * G_SQRT2)) / 2;
}

typedef struct {
    double gain;
    float value;
    tally low, high;
} offer;

/* The best of some evenly spaced splits of one input. */
static offer offer_of(const moments m[2]) {
    offer best = {0};
    if (!m[0].count || !m[1].count) return best;
    tally whole = {{m[0].count, m[1].count}};
    double from = MIN(m[0].low, m[1].low), to = MAX(m[0].high, m[1].high);
    for (int i = 1; i <= SPLITS_TRIED; i++) {
        double x = from + (to - from) * i / (SPLITS_TRIED + 1);
        tally low = {{count_up_to(&m[0], x), count_up_to(&m[1], x)}};
        double share = (low.of[0] + low.of[1]) / (whole.of[0] + whole.of[1]);
        double gain = MIN(share, 1 - share) > LEAST_SHARE ? information_gain(whole, low) : 0;
        if (gain > best.gain)
            best = (offer){gain, (float)x, low, {{m[0].count - low.of[0], m[1].count - low.of[1]}}};
    }
    return best;
}

/* It waits for more than GRACE cases of its own, whatever it inherits. */
static sprout child_of(uint32_t parent_depth, tally expected) {
    return (sprout){.depth = parent_depth + 1,
                    .seen = expected,
                    .seen_at_last_try = expected.of[0] + expected.of[1]};
}

static void try_to_split(sprout_list *tree, size_t place, size_t width) {
    sprout *s = &tree->at[place];
    double seen = s->seen.of[0] + s->seen.of[1], second = 0;
    if (seen - s->seen_at_last_try <= GRACE || s->depth == DEEPEST_TREE) return;
    s->seen_at_last_try = seen;
    offer best = {0};
    for (size_t i = 0; i < width; i++) {
        offer o = offer_of(s->of[i]);
        second = MAX(second, MIN(o.gain, best.gain));
        if (o.gain <= best.gain) continue;
        best = o;
        s->input = i;
    }
    double bound = sqrt(log(1 / DOUBT) / (2 * seen));
    if (!best.gain || (best.gain - second <= bound && bound >= TIE)) return;
    s->low = tree->count;
    s->value = best.value;
    uint32_t depth = s->depth;
    *list_push(tree) = child_of(depth, best.low);
    *list_push(tree) = child_of(depth, best.high);
}

/* A leaf answers by whichever way was right more often on the cases as they came. */
static void add_sprout(classifier *c, const sprout_list *tree, const sprout *s) {
    if (!s->low) {
        add_leaf(c, s, s->bayes_right >= s->majority_right);
        return;
    }
    size_t place = c->nodes.count;
    *list_push(&c->nodes) = (tree_node){.input = s->input, .value = s->value};
    add_sprout(c, tree, &tree->at[s->low]);
    c->nodes.at[place].high = c->nodes.count;
    add_sprout(c, tree, &tree->at[s->low + 1]);
}

classifier learn_hoeffding_tree(cases data, G_GNUC_UNUSED uint32_t seed,
                                G_GNUC_UNUSED unsigned jobs) {
    sprout_list tree = {0};
    *list_push(&tree) = (sprout){.seen = {{1, 1}}}; /* Weka's root starts with one of each. */
    for (size_t i = 0; i < data.count; i++) {
        const float *inputs = data.inputs + i * data.width;
        sprout *s = tree.at;
        while (s->low) s = &tree.at[s->low + (inputs[s->input] > s->value)];
        s->majority_right += (s->seen.of[1] > s->seen.of[0]) == data.truths[i];
        s->bayes_right += bayes_says(s, inputs, data.width) == data.truths[i];
        observe(s, inputs, data.width, data.truths[i]);
        try_to_split(&tree, s - tree.at, data.width);
    }
    classifier c = {SCORE_ODDS, 0.5F, .width = data.width};
    add_sprout(&c, &tree, tree.at);
    g_free(tree.at);
    return c;
}
