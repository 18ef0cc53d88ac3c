/* The default answer to "does it do the same?"; docs/clones.md describes it. */
#include "meaning/same.h"

#include "base/parallel.h"
#include "check/mapping.h"
#include "learn/logistic.h"
#include "meaning/described.h"
#include "meaning/features.h"
#include "meaning/odds.h"
#include "meaning/shared.h"

/* In a larger collection, only each set's nearest are scored. */
enum { SCORED_WHOLE = 2500, PAIRS_AT_ONCE = 2048 };

akin_status open_model(void **context, const akin_options *options, akin_error *err) {
    model m;
    akin_status status = model_open(&m, options->model, err);
    *context = status ? NULL : g_memdup2(&m, sizeof m);
    return status;
}

void close_model(void *context) {
    model_close(context);
    g_free(context);
}

static void *represent(const void *context, const program *p, const node *normal_form) {
    sightings found = sight_program(p, normal_form);
    g_autofree bag *features = bag_from(&found);
    point made = point_of_bag(context, features);
    return g_memdup2(&made, sizeof made);
}

/* C and C++ are two languages here. Where a set has both, the first in the table stands for it. */
static uint8_t language_of_set(const cohort *c, const program_set *set) {
    uint8_t first = UINT8_MAX;
    for (uint32_t m = 0; m < set->member_count; m++) {
        const program *p = &c->programs[set->members[m]];
        uint8_t own = language_number(p->submission->files[p->file_order[0]].language);
        first = MIN(first, own);
    }
    return first;
}

static set_pair_list pairs_to_score(const gathering *s, const described_sets *described,
                                    const set_pair_list *wanted, const akin_options *options) {
    if (s->points->count <= SCORED_WHOLE) return set_pairs_all(s->points->count);
    set_pair_list pairs = {0};
    const set_pair_list *edges = &s->edges;
    for (size_t i = 0; i < edges->count; i++) *list_push(&pairs) = edges->at[i];
    for (size_t i = 0; i < wanted->count; i++) *list_push(&pairs) = wanted->at[i];
    add_described_neighbours(&pairs, described, options);
    if (pairs.count > edges->count) set_pairs_tidy(&pairs);
    return pairs;
}

typedef struct {
    const model *model;
    const gathering *gathered;
    const described_sets *described;
    set_pair_list pairs;
} scoring;

static void score_piece(void *context, G_GNUC_UNUSED void *scratch, size_t piece) {
    const scoring *job = context;
    set_pair *pairs = job->pairs.at + piece * PAIRS_AT_ONCE;
    size_t count = MIN(PAIRS_AT_ONCE, job->pairs.count - piece * PAIRS_AT_ONCE);
    g_autofree clues *found = g_new(clues, count);
    find_clues(found, job->gathered, pairs, count);
    for (size_t i = 0; i < count; i++)
        pairs[i].score = logistic(log_odds_of(&found[i], job->model->header->clue_weights));
    score_described(pairs, count, job->described);
}

static set_pair_list score(const void *context, cohort *c, const set_pair_list *wanted,
                           const akin_options *options) {
    space points = space_new(c->set_count);
    g_autofree uint8_t *languages = g_new(uint8_t, c->set_count);
    for (size_t s = 0; s < c->set_count; s++) {
        space_put(&points, s, c->representations[c->sets[s].members[0]]);
        languages[s] = language_of_set(c, &c->sets[s]);
    }
    gathering seen = gather(&points, languages, options);
    described_sets described = find_described(context, c, options);
    scoring job = {context, &seen, &described, pairs_to_score(&seen, &described, wanted, options)};
    size_t pieces = (job.pairs.count + PAIRS_AT_ONCE - 1) / PAIRS_AT_ONCE;
    parallel_run(&(parallel_loop){"scoring", pieces, &job, .each = score_piece}, options);
    described_clear(&described);
    gathering_clear(&seen);
    space_clear(&points);
    return job.pairs;
}

static akin_evidence *explain(const void *context, const program *a, const program *b) {
    return find_shared(context, a, b);
}

static void put_point(float *row, const point *p) {
    for (size_t k = 0; k < VECTOR_WIDTH; k++) row[k] = p->bytes[k];
}

static matrix place_sets(G_GNUC_UNUSED const void *context, const cohort *c,
                         G_GNUC_UNUSED const akin_options *options) {
    matrix rows = matrix_new(c->set_count, VECTOR_WIDTH);
    for (size_t s = 0; s < c->set_count; s++)
        put_point(matrix_row(rows, s), c->representations[c->sets[s].members[0]]);
    return rows;
}

/* As a description of one word. */
static matrix place_word(const void *context, G_GNUC_UNUSED const akin_language *of,
                         const char *word) {
    sightings found = {0};
    sight_description(&found, word, strlen(word));
    g_autofree bag *features = bag_from(&found);
    point made = point_of_bag(context, features);
    matrix row = matrix_new(1, VECTOR_WIDTH);
    put_point(row.at, &made);
    return row;
}

const method same_method = {
    .about = {"default", "Does it do the same? A learned embedding, in any mix of languages.",
              .question = AKIN_DOES_IT_DO_THE_SAME},
    .threshold = 0.5,
    .rules = {represent, .least_tokens = 1, .across_families = true, .equals = EQUAL_BUT_FOR_LAYOUT,
              .drops_tokens = true},
    .open = open_model,
    .close = close_model,
    .score = score,
    .explain = explain,
    .mapping = &(const mapping){place_sets, place_word},
};
