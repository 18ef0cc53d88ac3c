/* "Was it copied?" across languages. Within a family it is the default method. A translation keeps
 * its source's very steps, which two honest solutions to one task do not, so across families it
 * compares the features of the logic themselves and leaves out what the model learned they mean. */
#include "base/greatest.h"
#include "copied/views.h"
#include "learn/logistic.h"
#include "meaning/embed.h"
#include "meaning/features.h"
#include "meaning/same.h"
#include "meaning/shared.h"
#include "meaning/space.h"

#include <math.h>
#include <stdlib.h>

enum { NEIGHBOURS = 16, LEVEL_RANK = 8 };

/* Fewer than within a language: a function may have twice the tokens in another. */
enum { LEAST_TOKENS = 30 };

/* The default method's features come first, so that it can read them where they are. */
static point *point_after(features *f) { return (point *)(f->hashes + f->starts[VIEW_COUNT]); }

static void *represent(const void *context, const program *p, const node *normal_form) {
    sightings found = {0};
    sight_logic(&found, p, normal_form);
    g_autofree bag *logic = bag_from(&found);
    /* The root keeps the few constants that a task dictates from outweighing its steps. */
    float vector[VECTOR_WIDTH] = {0};
    for (const feature *f = logic->features; f < logic->features + logic->count; f++)
        add_to_sketch(vector, feature_key(*f),
                      times_of(*f) * sqrtf(weight_in_sketch(context, feature_key(*f))));

    features *own = features_of(NULL, p, normal_form);
    own = g_realloc(own, (char *)(point_after(own) + 1) - (char *)own);
    *point_after(own) = point_from(vector);
    return own;
}

/* With too few others to tell, it is taken to be that of a class with one task. */
static float level_of(const float best[LEVEL_RANK]) {
    return best[LEVEL_RANK - 1] > 0 ? MAX(best[LEVEL_RANK - 1], 0.2F) : 0.33F;
}

/* A pair must be alike, and more so than its sides are to others. Short programs must be more. */
static float score_of(float cosine, float level, uint32_t steps) {
    float cut = 0.16F + level + 13 / (float)(steps + 20);
    return logistic(10 * (cosine - cut));
}

static set_pair_list score_across(const cohort *c, const set_pair_list *wanted,
                                  const akin_options *options) {
    space points = space_new(c->set_count);
    g_autofree uint8_t *families = g_new(uint8_t, c->set_count);
    for (size_t s = 0; s < c->set_count; s++) {
        space_put(&points, s, point_after(c->representations[c->sets[s].members[0]]));
        families[s] = cohort_program(c, s)->families[0];
    }
    set_pair_list pairs = space_nearest(&points, NEIGHBOURS, families, options);
    for (const set_pair *p = wanted->at; p < wanted->at + wanted->count; p++)
        if (families[p->a] != families[p->b]) *list_push(&pairs) = *p;
    set_pairs_tidy(&pairs);
    space_measure(&points, pairs.at, pairs.count, options);
    space_clear(&points);

    g_autofree float(*best)[LEVEL_RANK] = g_malloc0_n(c->set_count, sizeof *best);
    for (const set_pair *p = pairs.at; p < pairs.at + pairs.count; p++) {
        keep_greatest(best[p->a], LEVEL_RANK, p->score);
        keep_greatest(best[p->b], LEVEL_RANK, p->score);
    }
    for (set_pair *p = pairs.at; p < pairs.at + pairs.count; p++) {
        float level = (level_of(best[p->a]) + level_of(best[p->b])) / 2;
        uint32_t steps =
            MIN(cohort_program(c, p->a)->steps.count, cohort_program(c, p->b)->steps.count);
        p->score = score_of(p->score, level, steps);
    }
    return pairs;
}

static set_pair_list score(G_GNUC_UNUSED const void *context, cohort *c,
                           const set_pair_list *wanted, const akin_options *options) {
    set_pair_list pairs = copied_method.score(NULL, c, wanted, options);
    set_pair_list across = score_across(c, wanted, options);
    /* Submissions that also have some code in one family get the greater of their two scores. */
    size_t within = pairs.count;
    for (const set_pair *p = across.at; p < across.at + across.count; p++) {
        set_pair *known = within ? bsearch(p, pairs.at, within, sizeof *p, set_pair_order) : NULL;
        if (known) known->score = MAX(known->score, p->score);
        if (!known) *list_push(&pairs) = *p;
    }
    g_free(across.at);
    set_pairs_tidy(&pairs);
    return pairs;
}

static akin_evidence *explain(const void *context, const program *a, const program *b) {
    return a->families[0] == b->families[0] ? NULL : find_shared(context, a, b);
}

const method translated_method = {
    .about = {"default", "Was it copied, perhaps into another language?",
              .question = AKIN_WAS_IT_COPIED},
    .threshold = 0.5,
    .rules = {represent, .least_tokens = LEAST_TOKENS, .across_families = true},
    .open = open_model,
    .close = close_model,
    .score = score,
    .explain = explain,
};
