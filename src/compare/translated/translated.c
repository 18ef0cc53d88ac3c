/* "Was it copied?" across languages. Within a family it is the default method. A translation keeps
 * its source's very steps, which two honest solutions to one task do not, so across families it
 * compares the features of the logic themselves and leaves out what the model learned they mean. */
#include "base/greatest.h"
#include "compare/copied/views.h"
#include "compare/meaning/embed.h"
#include "compare/meaning/features.h"
#include "compare/meaning/pairing.h"
#include "compare/meaning/same.h"
#include "compare/meaning/shared.h"
#include "learn/logistic.h"

#include <math.h>
#include <stdlib.h>

enum { NEIGHBOURS = 16, LEVEL_RANK = 8 };

/* Fewer than within a language: a function may have twice the tokens in another. */
enum { LEAST_TOKENS = 30 };

/* The default method's features come first, so that it can read them where they are. */
static size_t size_of(const void *made) { return features_size(made) + sizeof(point); }

static point *point_after(const void *made) {
    return (point *)((char *)made + features_size(made));
}

static point read_point(const void *context, part_reader *reader, uint32_t set) {
    const cohort *c = context;
    return *point_after(cohort_representation(reader, c, c->sets[set].members[0]).at);
}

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
    own = g_realloc(own, size_of(own));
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

typedef struct {
    const cohort *cohort;
    cells cells;
    uint8_t *families; /* Of the points, as are the levels. */
    float *levels;
    stage *ties;
    link_list wanted;
} crossing;

static void find_levels(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const crossing *job = context;
    point_range own = block_range(&job->cells.points, block);
    g_auto(part_reader) reader = {0};
    shard_part part = stage_read(&reader, job->ties, block, 0);
    const point_link *links = part.at;
    size_t count = part.size / sizeof *links;
    g_autofree float *cosines = links_measure(&job->cells.points, links, count);
    g_autofree float(*best)[LEVEL_RANK] = g_malloc0_n(own.count, sizeof *best);
    for (size_t i = 0; i < count; i++)
        keep_greatest(best[owner_of(links[i]) - own.first], LEVEL_RANK, cosines[i]);
    float *levels = g_new(float, own.count);
    for (size_t p = 0; p < own.count; p++) levels[p] = level_of(best[p]);
    shard_summarise(out, levels, own.count * sizeof *levels);
}

static uint32_t steps_at(const crossing *job, uint32_t index) {
    return cohort_program(job->cohort, job->cells.order[index])->steps.count;
}

static void score_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const crossing *job = context;
    const space *s = &job->cells.points;
    link_list links = {0};
    add_own_ties(&links, job->ties, s, block);
    add_own_links(&links, job->wanted.at, job->wanted.count, block_range(s, block));
    links_tidy(&links);
    g_autofree float *cosines = links_measure(s, links.at, links.count);
    set_pair_list pairs = {0};
    for (size_t i = 0; i < links.count; i++) {
        uint32_t a = owner_of(links.at[i]), b = other_of(links.at[i]);
        float level = (job->levels[a] + job->levels[b]) / 2;
        if (job->families[a] != job->families[b])
            *list_push(&pairs) = (set_pair){
                a, b, score_of(cosines[i], level, MIN(steps_at(job, a), steps_at(job, b)))};
    }
    g_free(links.at);
    hand_in_pairs(out, pairs, &job->cells);
}

/* A stage for collect_pairs. */
static stage *score_across(const cohort *c, const set_pair_list *wanted,
                           const akin_options *options) {
    crossing job = {.cohort = c};
    const space *s = &job.cells.points;
    stage *scored = NULL;
    if (cells_make(&job.cells, (point_source){c->set_count, c, read_point, NULL}, PROBES,
                   options)) {
        job.families = g_new(uint8_t, c->set_count);
        for (size_t p = 0; p < c->set_count; p++)
            job.families[p] = c->sets[job.cells.order[p]].family;
        job.ties = tie_nearest(&job.cells, NEIGHBOURS, job.families, options);
        job.levels = table_from(for_blocks(s, NULL, LINKED_BYTES, find_levels, &job, options));
        job.wanted = links_of_pairs(wanted, &job.cells);
        scored = for_blocks(s, "scoring", LINKED_BYTES, score_block, &job, options);
    }
    cells_clear(&job.cells);
    stage_spend(job.ties);
    g_free(job.families);
    g_free(job.levels);
    g_free(job.wanted.at);
    return scored;
}

static set_pair_list score(G_GNUC_UNUSED const void *context, cohort *c,
                           const set_pair_list *wanted, const akin_options *options) {
    stage *scored = score_across(c, wanted, options); /* First, as the other spends the cohort. */
    set_pair_list pairs = copied_method.score(NULL, c, wanted, options);
    set_pair_list across = collect_pairs(scored, options);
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
    .rules = {represent, .least_tokens = LEAST_TOKENS, .across_families = true, .size_of = size_of},
    .open = open_model,
    .close = close_model,
    .score = score,
    .explain = explain,
};
