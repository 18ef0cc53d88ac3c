#include "compare/copied/signals.h"

typedef enum {
    COSINE, /* What is shared, against all that both have. */
    COVER,  /* The same, against all that the smaller has. */
    AMOUNT, /* What is shared, whatever the sizes. */
    BULK,   /* A cosine in which all features of any weight count the same. */
    SHARE,  /* Such features, against all that the larger has. */
} measure;

typedef struct {
    route route;
    view view;
    measure measure;
    float damping; /* Unique features' worth that is added below the line, so a few say little. */
} recipe;

static const recipe recipes[SIGNAL_COUNT] = {
    [LOGIC_COVER] = {ROUTE_LOGIC, VIEW_STEPS, COVER, 10},
    [LOGIC_AMOUNT] = {ROUTE_LOGIC, VIEW_STEPS, AMOUNT, 60},
    [LOGIC_FLOW] = {ROUTE_LOGIC, VIEW_FLOW, COSINE, 3},
    [WORDING_FLOW] = {ROUTE_WORDING, VIEW_FLOW, COSINE, 3},
    [WORDING_PHRASES] = {ROUTE_WORDING, VIEW_PHRASES, COVER, 10},
    [WORDING_WORDS] = {ROUTE_WORDING, VIEW_WORDS, COSINE, 3},
    [WORDING_TEXT] = {ROUTE_WORDING, VIEW_TEXT, COSINE, 3},
    [HABITS_STEPS] = {ROUTE_HABITS, VIEW_STEPS, COSINE, 3},
    [HABITS_TEXT] = {ROUTE_HABITS, VIEW_TEXT, COSINE, 3},
    [HABITS_NAMES] = {ROUTE_HABITS, VIEW_NAMES, COSINE, 3},
    [HABITS_COMMENTS] = {ROUTE_HABITS, VIEW_COMMENTS, COSINE, 3},
    [HABITS_LAYOUT] = {ROUTE_HABITS, VIEW_LAYOUT, COSINE, 3},
    [HABITS_PREAMBLE] = {ROUTE_HABITS, VIEW_PREAMBLE, AMOUNT, 20},
    [PART_AMOUNT] = {ROUTE_PART, VIEW_PASSAGES, AMOUNT, 25},
    [BULK_FLOW] = {ROUTE_BULK, VIEW_FLOW, BULK, 8},
    [BULK_PHRASES] = {ROUTE_BULK, VIEW_PHRASES, BULK, 15},
    [BULK_TEXT] = {ROUTE_BULK, VIEW_TEXT, BULK, 15},
};

route route_of(signal_name signal) { return recipes[signal].route; }

static inline float signal_of(recipe r, const overlap *both, const profile *x, const profile *y) {
    bool flat = r.measure >= BULK;
    float shared = (float)(flat ? both->in[r.view].count : both->in[r.view].weight);
    float damping = flat ? r.damping : r.damping * FULL_WEIGHT;
    float a = (flat ? x->counts : x->totals)[r.view] + damping;
    float b = (flat ? y->counts : y->totals)[r.view] + damping;
    float whole = r.measure == AMOUNT  ? shared + damping
                  : r.measure == SHARE ? MAX(a, b)
                  : r.measure == COVER ? MIN(a, b)
                                       : sqrtf(a * b);
    return MIN(shared / whole, 1);
}

static float population_of(const cohort *c, set_pair pair) {
    return (float)MAX(c->sets[pair.a].population, c->sets[pair.b].population);
}

float trust_in(const cohort *c, set_pair pair) {
    float population = population_of(c, pair);
    return MAX(population - 3, 0) / (population + 5);
}

pair_facts facts_of(const cohort *c, set_pair pair, const profile *a, const profile *b) {
    overlap both = overlap_of(a, b);
    pair_facts f = {0};
    bool has_trees = cohort_program(c, pair.a)->is_parsed && cohort_program(c, pair.b)->is_parsed;
    for (signal_name s = 0; s < SIGNAL_COUNT; s++) {
        recipe r = recipes[s];
        if (r.view == VIEW_FLOW && !has_trees)
            r.view = VIEW_STEPS; /* A row of tokens has no flow. */
        f.signals[s] = signal_of(r, &both, a, b);
    }
    float phrases = signal_of((recipe){0, VIEW_PHRASES, COSINE, 3}, &both, a, b);
    f.likeness = (f.signals[HABITS_STEPS] + phrases) / 2;
    f.verbatim = signal_of((recipe){0, VIEW_TEXT, SHARE, 15}, &both, a, b);
    float shared = 0;
    for (signal_name s = 0; s < SIGNAL_COUNT; s++) shared += f.signals[s];
    f.support = shared * shared / (shared * shared + 0.1F);
    /* Strangers share preambles too, so one only adds to code that is alike. */
    f.signals[HABITS_PREAMBLE] *= f.likeness / (f.likeness + 0.03F);

    float tokens =
        (float)MIN(cohort_program(c, pair.a)->own_tokens, cohort_program(c, pair.b)->own_tokens);
    f.size = 3 * (tokens / (tokens + 500) - 0.4F);
    float length = tokens / 170;
    f.brevity = 1 / (1 + length * length * length * length);
    f.crowd = crowd_of(population_of(c, pair));
    f.trust = trust_in(c, pair);
    return f;
}
