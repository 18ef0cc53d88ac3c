#include "copied/signals.h"

#include "base/greatest.h"
#include "copied/candidates.h"
#include "copied/overlap.h"
#include "copied/parties.h"

#include <math.h>

/* A set's level is its likeness to this neighbour, who is past all but the largest rings. */
enum { LEVEL_RANK = 20 };
_Static_assert((int)LEVEL_RANK <= NEIGHBOURS, "a set's candidates must reach that far");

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

static float signal_of(recipe r, set_pair pair, const overlap *both, const weighted_view *views) {
    bool flat = r.measure >= BULK;
    const float *sizes = flat ? views[r.view].counts : views[r.view].totals;
    float shared = (float)(flat ? both->in[r.view].count : both->in[r.view].weight);
    float damping = flat ? r.damping : r.damping * FULL_WEIGHT;
    float a = sizes[pair.a] + damping, b = sizes[pair.b] + damping;
    float whole = r.measure == AMOUNT  ? shared + damping
                  : r.measure == SHARE ? MAX(a, b)
                  : r.measure == COVER ? MIN(a, b)
                                       : sqrtf(a * b);
    return MIN(shared / whole, 1);
}

static pair_facts facts_of(const cohort *c, set_pair pair, const overlap *both,
                           const weighted_view *views) {
    pair_facts f = {0};
    bool has_trees = cohort_program(c, pair.a)->is_parsed && cohort_program(c, pair.b)->is_parsed;
    for (signal_name s = 0; s < SIGNAL_COUNT; s++) {
        recipe r = recipes[s];
        if (r.view == VIEW_FLOW && !has_trees)
            r.view = VIEW_STEPS; /* A row of tokens has no flow. */
        f.signals[s] = signal_of(r, pair, both, views);
    }
    float phrases = signal_of((recipe){0, VIEW_PHRASES, COSINE, 3}, pair, both, views);
    f.likeness = (f.signals[HABITS_STEPS] + phrases) / 2;
    f.verbatim = signal_of((recipe){0, VIEW_TEXT, SHARE, 15}, pair, both, views);
    float shared = 0;
    for (signal_name s = 0; s < SIGNAL_COUNT; s++) shared += f.signals[s];
    f.support = shared * shared / (shared * shared + 0.1F);
    /* Strangers share preambles too, so one only adds to code that is alike. */
    f.signals[HABITS_PREAMBLE] *= f.likeness / (f.likeness + 0.03F);

    float tokens =
        (float)MIN(cohort_program(c, pair.a)->own_tokens, cohort_program(c, pair.b)->own_tokens);
    float population = (float)MAX(c->sets[pair.a].population, c->sets[pair.b].population);
    f.size = 3 * (tokens / (tokens + 500) - 0.4F);
    float length = tokens / 170;
    f.brevity = 1 / (1 + length * length * length * length);
    f.crowd = logf(population / 100);
    f.trust = MAX(population - 3, 0) / (population + 5);
    return f;
}

/* By party. */
static float *find_levels(const findings *found) {
    const cohort *c = found->cohort;
    set_pair_list alike = {0};
    list_reserve(&alike, found->pairs.count);
    for (size_t i = 0; i < found->pairs.count; i++)
        *list_push(&alike) =
            (set_pair){found->pairs.at[i].a, found->pairs.at[i].b, found->facts[i].likeness};
    merge_attempts(&alike, c);
    g_autofree float *best = g_new0(float, c->set_count *LEVEL_RANK);
    for (size_t i = 0; i < alike.count; i++) {
        keep_greatest(best + (size_t)alike.at[i].a * LEVEL_RANK, LEVEL_RANK, alike.at[i].score);
        keep_greatest(best + (size_t)alike.at[i].b * LEVEL_RANK, LEVEL_RANK, alike.at[i].score);
    }
    g_free(alike.at);
    float *levels = g_new(float, c->set_count);
    for (size_t s = 0; s < c->set_count; s++)
        levels[s] = best[s * LEVEL_RANK + MIN(LEVEL_RANK - 1, (c->sets[s].population - 1) * 3 / 5)];
    return levels;
}

/* Reference work has only students for neighbours, who may be too few to show its level. */
static void set_levels(const findings *found) {
    g_autofree float *levels = find_levels(found);
    for (size_t i = 0; i < found->pairs.count; i++) {
        const program_set *a = &found->cohort->sets[found->pairs.at[i].a],
                          *b = &found->cohort->sets[found->pairs.at[i].b];
        float level =
            (levels[(a->is_reference ? b : a)->party] + levels[(b->is_reference ? a : b)->party]) /
            2;
        found->facts[i].level = found->facts[i].trust * logf((level + 0.02F) / 0.08F);
    }
}

static void note_common_programs(cohort *c, const weighted_view *phrases) {
    for (size_t s = 0; s < c->set_count; s++) {
        const features *f = c->representations[c->sets[s].members[0]];
        uint32_t all = f->starts[VIEW_PHRASES + 1] - f->starts[VIEW_PHRASES];
        c->sets[s].mostly_common = !cohort_is_short(c, s) && !c->sets[s].is_reference &&
                                   phrases->counts[s] < 0.15F * (float)all;
    }
}

findings gather_findings(cohort *c, const set_pair_list *wanted, const akin_options *options) {
    weighted_view views[VIEW_COUNT];
    weigh_views(views, c, options);
    note_common_programs(c, &views[VIEW_PHRASES]);
    findings found = {c, find_candidates(c, views, wanted, options), NULL};
    g_autofree overlap *overlaps = measure_overlaps(&found.pairs, views, options);
    found.facts = g_new(pair_facts, found.pairs.count);
    for (size_t i = 0; i < found.pairs.count; i++)
        found.facts[i] = facts_of(c, found.pairs.at[i], &overlaps[i], views);
    weighted_views_clear(views);
    set_levels(&found);
    return found;
}
