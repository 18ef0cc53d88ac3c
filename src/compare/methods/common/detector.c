/* Checks with a detector, cross-validates it and trains it. */
#include "base/error.h"
#include "compare/methods/common/examples.h"
#include "represent/cohort/ranking.h"

#include <string.h>

/* A threshold that is learned from balanced pairs can flag most pairs, and each one takes memory.
 */
enum { MOST_SUBMISSIONS = 20000 };

const named_learner threshold_learner[] = {{"threshold", learn_threshold}, {0}};

typedef struct {
    const detector *detector;
    knowledge *knowledge;
    size_t learner;
    unsigned folds;
    size_t model_count;
    detector_model *models; /* With folds, at a * folds + b for each a <= b that it has not seen. */
    const classifier **chosen; /* For each model, one for each family. */
} judge;

size_t detector_width(const detector *d) {
    size_t width = 0;
    for (const measure *const *m = d->measures; *m; m++) width += (*m)->count;
    return width;
}

void *detector_represent(const void *context, const program *p, G_GNUC_UNUSED const node *form) {
    return describe_program(((const judge *)context)->detector->measures, p);
}

void detector_close(void *context) {
    judge *j = context;
    for (size_t i = 0; i < j->model_count; i++) detector_model_clear(&j->models[i]);
    knowledge_free(j->knowledge);
    g_free(j->models);
    g_free(j->chosen);
    g_free(j);
}

static uint64_t fingerprint_of(const judge *j) {
    return j->knowledge ? knowledge_fingerprint(j->knowledge) : 0;
}

/* Its models are empty. */
static akin_status judge_new(judge **out, const detector *d, const akin_options *options,
                             akin_error *err) {
    judge *j = *out = g_new(judge, 1);
    *j =
        (judge){d, .folds = options->folds, .model_count = MAX(options->folds * options->folds, 1)};
    j->models = g_new0(detector_model, j->model_count);
    for (size_t i = 0; d->learners[i].variant; i++)
        if (has_variant(options, d->learners[i].variant)) j->learner = i;
    akin_status status = blas_load(err);
    return status || !d->uses_knowledge ? status : knowledge_open(&j->knowledge, options, err);
}

akin_status detector_open(void **context, const akin_options *options, akin_error *err) {
    const method *m = method_for(options);
    judge *j;
    akin_status status = judge_new(&j, m->detector, options, err);
    if (!status && !j->folds) status = detector_model_read(j->models, m, options->model, err);
    if (!status && options->model && j->models->knowledge != fingerprint_of(j))
        status = fail(err, AKIN_EINVAL,
                      "%s was trained with other knowledge: give the same --knowledge as then",
                      options->model);
    if (status) g_clear_pointer(&j, detector_close);
    *context = j;
    return status;
}

static akin_status learn_folds(judge *j, const cohort *c, const akin_options *options,
                               akin_error *err) {
    example_table table = gather_examples(c, j->detector, j->knowledge, 0, options);
    akin_status status = AKIN_OK;
    for (held_out h = {j->folds, 0, 0}; h.a < j->folds; h.a++)
        for (h.b = h.a; !status && h.b < j->folds; h.b++)
            status =
                learn_model(&j->models[h.a * j->folds + h.b], NULL, &table, j->learner, h, err);
    g_free(table.examples.at);
    return status;
}

akin_status detector_prepare(void *context, const cohort *c, const akin_options *options,
                             akin_error *err) {
    judge *j = context;
    if (c->set_count > MOST_SUBMISSIONS)
        return fail(err, AKIN_EINVAL,
                    "the method %s compares at most %d different submissions, not %zu",
                    options->method, MOST_SUBMISSIONS, c->set_count);
    akin_status status = j->folds ? learn_folds(j, c, options, err) : AKIN_OK;
    j->chosen = g_new(const classifier *, j->model_count *language_source_count);
    for (size_t m = 0; m < j->model_count; m++)
        for (int f = 0; f < (int)language_source_count; f++)
            j->chosen[m * language_source_count + f] =
                classifier_for(&j->models[m], family_name(f), j->learner);
    return status;
}

static const classifier *classifier_of(const judge *j, int family, uint32_t a, uint32_t b) {
    unsigned x = fold_of(a, j->folds), y = fold_of(b, j->folds);
    return j->chosen[(MIN(x, y) * j->folds + MAX(x, y)) * language_source_count + family];
}

bool detector_flags(const void *context, const cohort *c, set_pair pair) {
    const classifier *chosen =
        classifier_of(context, pair_family(c, pair.a, pair.b), pair.a, pair.b);
    return millionths_of(pair.score) > millionths_of(chosen->cut);
}

typedef struct {
    const judge *judge;
    const arena *arena;
    comparer *comparer;
} scoring;

static void score_block(void *context, matrix out, size_t first) {
    const scoring *s = context;
    const uint32_t *sets = s->arena->sets.at + first;
    unsigned folds = s->judge->folds;
    matrix scores = compare_block(s->comparer, first, out.rows);
    g_autofree float *row = g_new(float, out.columns);
    for (int r = 0; r < out.rows; r++) {
        const float *inputs[MOST_INPUTS];
        for (int i = 0; i < scores.rows / out.rows; i++)
            inputs[i] = matrix_row(scores, i * out.rows + r);
        for (unsigned fold = 0; fold < MAX(folds, 1); fold++) {
            classify(row, classifier_of(s->judge, s->arena->family, sets[r], fold), inputs,
                     out.columns);
            for (int k = 0; k < out.columns; k++)
                if (fold_of(sets[k], folds) == fold) matrix_row(out, r)[k] = row[k];
        }
    }
    g_free(scores.at);
}

set_pair_list detector_score(const void *context, cohort *c, const set_pair_list *wanted,
                             const akin_options *options) {
    const judge *j = context;
    harvest h = {wanted, options, detector_flags, .context = j};
    for (int family = 0; family < (int)language_source_count; family++) {
        arena in = arena_for(c, family);
        if (in.sets.count > 1) {
            scoring s = {j, &in, comparer_new(j->detector->measures, &in, j->knowledge, options)};
            sweep(&h, &(block_scorer){&in, &s, score_block});
            comparer_free(s.comparer);
        }
        g_free(in.sets.at);
    }
    return h.kept;
}

static akin_status train(akin_lesson *out, judge *j, const method *m,
                         const akin_collection *collection, uint32_t seed,
                         const akin_options *options, akin_error *err) {
    cohort c;
    cohort_read(&c, collection, m->rules, j, options);
    example_table table = gather_examples(&c, j->detector, j->knowledge, seed, options);
    cohort_clear(&c);
    akin_status status = AKIN_OK;
    for (size_t i = 0; !status && j->detector->learners[i].variant; i++)
        status = learn_model(j->models, out, &table, i, (held_out){0}, err);
    g_free(table.examples.at);
    j->models->knowledge = fingerprint_of(j);
    return status;
}

akin_status akin_train_detector(akin_lesson *out, const akin_collection *collection,
                                const akin_truth *truth, const akin_training *training,
                                const akin_options *options, akin_error *err) {
    akin_options chosen = options ? *options : (akin_options){0};
    const method *m;
    akin_status status = method_choose(&m, &chosen, err);
    if (status) return status;
    if (!m->detector)
        return fail(err, AKIN_EINVAL, "the method %s learns nothing from labels", m->about.name);
    if (!truth->labels)
        return fail(err, AKIN_EINVAL, "the method %s learns from --labels", m->about.name);
    if (chosen.model || training->steps || training->resume)
        return fail(err, AKIN_EINVAL,
                    "the method %s learns anew and at once, so it takes no --model, "
                    "--steps or --resume",
                    m->about.name);
    chosen.select = truth->listed ? AKIN_SELECT_PAIRS : AKIN_SELECT_ALL;
    chosen.pairs = truth->labels->pairs;
    chosen.pair_count = truth->labels->count;
    judge *j;
    status = judge_new(&j, m->detector, &chosen, err);
    if (!status) status = train(out, j, m, collection, training->seed, &chosen, err);
    if (!status) status = detector_model_write(j->models, m, training->output, err);
    detector_close(j);
    return status;
}
