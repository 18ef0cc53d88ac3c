/* The default answer to "does it do the same?"; docs/methods.md describes it. */
#include "compare/meaning/same.h"

#include "compare/meaning/features.h"
#include "compare/meaning/scoring.h"
#include "compare/meaning/shared.h"
#include "represent/cohort/mapping.h"

enum {
    BYTES_A_SET = 2 * (sizeof(logic_signature) + sizeof(surroundings)) + 8, /* At the peak. */
};

typedef struct {
    point point;
    logic_signature logic;
} portrait;

akin_status open_model(void **context, const akin_options *options, akin_error *err) {
    model m;
    akin_status status = model_open(&m, options->model, err);
    if (!status) work_note(options, &m.header->checksum, sizeof m.header->checksum);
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
    portrait *made = g_new0(portrait, 1);
    made->point = point_of_bag(context, features);
    made->logic = sign_logic(features);
    return made;
}

static size_t size_of(G_GNUC_UNUSED const void *made) { return sizeof(portrait); }

static const portrait *portrait_of(part_reader *reader, const cohort *c, uint32_t set) {
    return cohort_representation(reader, c, c->sets[set].members[0]).at;
}

static point read_point(const void *c, part_reader *reader, uint32_t set) {
    return portrait_of(reader, c, set)->point;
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

typedef struct {
    const cohort *cohort;
    const cells *cells;
} signing;

static void read_signatures(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const signing *job = context;
    point_range own = block_range(&job->cells->points, block);
    logic_signature *signatures = g_new(logic_signature, own.count);
    g_auto(part_reader) reader = {0};
    for (uint32_t i = 0; i < own.count; i++)
        signatures[i] = portrait_of(&reader, job->cohort, job->cells->order[own.first + i])->logic;
    shard_summarise(out, signatures, own.count * sizeof *signatures);
}

static bool gather_sets(gathering *g, cohort *c, const akin_options *options) {
    point_source sets = {c->set_count, c, read_point, NULL};
    if (!cells_make(&g->cells, sets, PROBES, options)) return false;
    if (c->set_count > SMALL_COLLECTION)
        g->signatures = table_from(for_blocks(&g->cells.points, NULL, sizeof(logic_signature),
                                              read_signatures, &(signing){c, &g->cells}, options));
    cohort_spend(c);
    g->languages = g_new(uint8_t, c->set_count);
    for (size_t p = 0; p < c->set_count; p++)
        g->languages[p] = language_of_set(c, &c->sets[g->cells.order[p]]);
    return gather(g, options);
}

static set_pair_list score(const void *context, cohort *c, const set_pair_list *wanted,
                           const akin_options *options) {
    g_auto(gathering) g = {0};
    if (!work_reserve(options, c->set_count * BYTES_A_SET) || !gather_sets(&g, c, options))
        return (set_pair_list){0};
    g_auto(described_points) described = find_described(context, c, &g.cells, options);
    double threshold = options->has_threshold ? options->threshold : same_method.threshold;
    set_pair_list pairs =
        score_gathered(context, &g, &described, wanted, (float)threshold, options);
    work_release(options, c->set_count * BYTES_A_SET);
    return pairs;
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
    g_auto(part_reader) reader = {0};
    for (uint32_t s = 0; s < c->set_count; s++)
        put_point(matrix_row(rows, s), &portrait_of(&reader, c, s)->point);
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
              .drops_tokens = true, .size_of = size_of},
    .open = open_model,
    .close = close_model,
    .score = score,
    .explain = explain,
    .mapping = &(const mapping){place_sets, place_word},
};
