/* Each program is encoded once. A pair then costs only the network's head. */
#include "compare/methods/onespace/network.h"

#include "base/error.h"
#include "base/greatest.h"
#include "base/parallel.h"
#include "compare/meaning/same.h"
#include "compare/meaning/shared.h"
#include "compare/methods/methods.h"
#include "learn/logistic.h"
#include "represent/cohort/mapping.h"

enum {
    SCORED_WHOLE = 2500, /* In a larger collection, only each program's nearest are kept. */
    NEAREST = 100,
    MOST_PROGRAMS = 50000,
};

const char *const network_variants[] = {"even|tuned", NULL};

akin_status network_finish_opening(void **context, akin_status status, akin_error *err) {
    network_model *m = *context;
    if (!status) status = blas_load(err);
    if (!status) status = open_model(&m->explainer, &(akin_options){0}, err);
    if (status) g_clear_pointer(context, network_close);
    return status;
}

akin_status network_open(void **context, const akin_options *options, akin_error *err) {
    network_model *m = *context = g_new0(network_model, 1);
    akin_status status = network_model_read(m, method_for(options), options->model, err);
    if (!has_variant(options, "tuned")) m->cut = 0;
    return network_finish_opening(context, status, err);
}

void network_close(void *context) {
    network_model *m = context;
    if (m->explainer) close_model(m->explainer);
    network_model_clear(m);
    g_free(m);
}

akin_evidence *network_explain(const void *context, const program *a, const program *b) {
    return find_shared(((const network_model *)context)->explainer, a, b);
}

void *network_represent(const void *context, const program *p, const node *normal_form) {
    return read_for_network(context, p->submission, normal_form);
}

akin_status limit_programs(const cohort *c, size_t most, akin_error *err) {
    if (c->set_count <= most) return AKIN_OK;
    return fail(err, AKIN_EINVAL,
                "this method weighs every pair, so it takes at most %zu programs, not %zu; the "
                "default one takes more",
                most, c->set_count);
}

akin_status network_prepare(G_GNUC_UNUSED void *context, const cohort *c,
                            const akin_options *options, akin_error *err) {
    return options->select == AKIN_SELECT_PAIRS ? AKIN_OK : limit_programs(c, MOST_PROGRAMS, err);
}

static matrix encode_sets(const void *context, const cohort *c, const akin_options *options) {
    const network_model *m = context;
    g_autofree const reading **readings = g_new(const reading *, c->set_count);
    for (size_t s = 0; s < c->set_count; s++) readings[s] = reading_of_set(c, s);
    g_auto(itemised) all = itemise(m, readings, c->set_count);
    return siamese_encode(&m->network, all.inputs, all.items, c->set_count, options);
}

typedef struct {
    const network_model *model;
    const cohort *cohort;
    matrix codes;
    matrix *words;       /* Of each set, if they can rule a pair out. */
    set_pair_list *rows; /* The pairs of each set. Those that are wanted are there already. */
    bool only_wanted;
} scoring;

static void score_pairs(const scoring *job, set_pair *pairs, size_t count) {
    g_autofree siamese_pair *asked = g_new(siamese_pair, count);
    g_autofree float *odds = g_new(float, count);
    for (size_t i = 0; i < count; i++) asked[i] = (siamese_pair){pairs[i].a, .b = pairs[i].b};
    siamese_judge(odds, &job->model->network, job->codes, asked, count);
    const network_design *d = job->model->method->design;
    for (size_t i = 0; i < count; i++) {
        bool is_out = d->rules_out && d->rules_out(job->words[pairs[i].a], job->words[pairs[i].b]);
        pairs[i].score = is_out ? 0 : logistic(odds[i] - job->model->cut);
    }
}

static void keep_nearest(set_pair_list *row) {
    float best[NEAREST] = {0};
    for (size_t i = 0; i < row->count; i++) keep_greatest(best, NEAREST, row->at[i].score);
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++)
        if (row->at[i].score > best[NEAREST - 1] ||
            (row->at[i].score == best[NEAREST - 1] && kept < NEAREST))
            row->at[kept++] = row->at[i];
    row->at = g_renew(set_pair, row->at, row->capacity = row->count = kept);
}

static void score_row(void *context, G_GNUC_UNUSED void *scratch, size_t a) {
    const scoring *job = context;
    set_pair_list *row = &job->rows[a];
    size_t count = job->cohort->set_count;
    bool is_whole = count <= SCORED_WHOLE;
    for (uint32_t b = is_whole ? a + 1 : 0; b < count && !job->only_wanted; b++)
        if (b != a) *list_push(row) = (set_pair){MIN(a, b), MAX(a, b), 0};
    score_pairs(job, row->at, row->count);
    if (!is_whole && !job->only_wanted) keep_nearest(row);
}

/* A reading that serves to rule out starts with NO_WORD. */
static matrix words_of(const network_model *m, const reading *r) {
    return matrix_gather(m->vectors.rows, r->rows + 1,
                         m->method->design->rules_out ? r->length - 1 : 0);
}

set_pair_list network_score(const void *context, cohort *c, const set_pair_list *wanted,
                            const akin_options *options) {
    size_t count = c->set_count;
    scoring job = {context,
                   c,
                   encode_sets(context, c, options),
                   g_new(matrix, count),
                   set_pairs_split(wanted, count),
                   options->select == AKIN_SELECT_PAIRS};
    for (size_t s = 0; s < count; s++) job.words[s] = words_of(context, reading_of_set(c, s));
    parallel_run(&(parallel_loop){"scoring", count, &job, .each = score_row}, options);
    set_pair_list pairs = set_pairs_join(job.rows, count);
    if (count > SCORED_WHOLE) set_pairs_tidy(&pairs);
    for (size_t s = 0; s < count; s++) matrix_clear(&job.words[s]);
    g_free(job.words);
    matrix_clear(&job.codes);
    return pairs;
}

matrix network_place_word(const void *context, const akin_language *of, const char *word) {
    const network_model *m = context;
    g_autofree char *own = m->is_separate ? g_strconcat(of->name, ":", word, NULL) : g_strdup(word);
    uint32_t row = word_vectors_find(&m->vectors, own);
    return matrix_gather(m->vectors.rows, &row, 1);
}

const mapping network_mapping = {encode_sets, network_place_word};
