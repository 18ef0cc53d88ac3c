/* A network's steps and validations, for the loop in learn/course.h. */
#include "compare/methods/onespace/teach.h"

#include "base/error.h"
#include "base/label.h"
#include "base/order.h"
#include "learn/course.h"
#include "learn/nadam.h"

enum {
    EPOCHS = 25, /* Sets the default number of steps, within these: */
    FEWEST_STEPS = 200,
    MOST_STEPS = 4000,
    USUAL_RATIO = 2,
    FALSE_TO_TRUE = 29, /* The cut is tuned for a collection of thirty problems. */
};

static const float USUAL_RATE = 0.005F, DROPOUT = 0.25F;
static const double HOPELESS_LOSS = 50;

typedef struct {
    network_model *model;
    const syllabus *syllabus;
    const akin_options *options;
    uint64_t seed;
    unsigned ratio;
    float rate;
    size_t size; /* Of each of the next four. */
    float *weights, *best, *slopes;
    moments *memory;
    float latest_cut;
    siamese_desk *desk;
} teacher;

static bool learn(void *context, size_t step, float pace) {
    teacher *t = context;
    uint64_t seed = mix(mix(0, t->seed), step);
    g_auto(drawing) d = draw_to_learn(t->syllabus, t->ratio, seed);
    g_auto(itemised) all = itemise(t->model, d.programs.at, d.programs.count);
    siamese_batch batch = {all.inputs, all.items, d.programs.count, d.pairs.at, d.pairs.count,
                           DROPOUT,    seed};
    double loss = siamese_slopes(t->slopes, &t->model->network, &batch, t->desk, t->options);
    return loss < HOPELESS_LOSS &&
           nadam_step(t->weights, t->memory, t->slopes, t->size, step + 1, pace * t->rate);
}

static int highest_first(const void *a, const void *b, void *odds) {
    float x = ((float *)odds)[*(const uint32_t *)a], y = ((float *)odds)[*(const uint32_t *)b];
    return ORDER(y, x);
}

static float best_cut(const drawing *d, float *odds, unsigned ratio) {
    g_autofree uint32_t *order = indices_new(d->pairs.count);
    g_qsort_with_data(order, (int)d->pairs.count, sizeof *order, highest_first, odds);
    double flagged[2] = {0}, best = 0; /* Shares of the false and of the true pairs. */
    float cut = 0;
    for (size_t i = 0; i < d->pairs.count; i++) {
        siamese_pair p = d->pairs.at[order[i]];
        flagged[p.is_true] += p.weight * (1.0 + ratio) / (p.is_true ? 1 : ratio);
        double f1 = 2 * flagged[1] / (1 + flagged[1] + FALSE_TO_TRUE * flagged[0]);
        if (f1 > best) cut = odds[order[i]];
        best = MAX(best, f1);
    }
    return cut;
}

static akin_validation validate(void *context) {
    teacher *t = context;
    g_auto(drawing) d = draw_to_test(t->syllabus, t->ratio);
    akin_validation v = {.is_validated = d.pairs.count};
    t->latest_cut = t->model->cut;
    /* With nothing held out, a loss on other pairs still shows whether it has diverged. */
    if (!v.is_validated) {
        drawing_clear(&d);
        d = draw_to_learn(t->syllabus, t->ratio, 0);
    }
    g_auto(itemised) all = itemise(t->model, d.programs.at, d.programs.count);
    g_auto(matrix) codes =
        siamese_encode(&t->model->network, all.inputs, all.items, d.programs.count,
                       &(akin_options){.jobs = t->options->jobs});
    g_autofree float *odds = g_new(float, d.pairs.count);
    siamese_judge(odds, &t->model->network, codes, d.pairs.at, d.pairs.count);
    for (size_t i = 0; i < d.pairs.count; i++) {
        siamese_pair p = d.pairs.at[i];
        v.loss += p.weight * cross_entropy(odds[i], p.is_true);
        v.accuracy += (odds[i] > 0) == p.is_true ? p.weight : 0;
    }
    if (!(v.loss < HOPELESS_LOSS)) v.loss = INFINITY;
    if (v.is_validated) t->latest_cut = best_cut(&d, odds, t->ratio);
    return v;
}

static void keep(void *context) {
    teacher *t = context;
    memcpy(t->best, t->weights, t->size * sizeof *t->best);
    t->model->cut = t->latest_cut;
}

static state_parts state_of(void *context) {
    teacher *t = context;
    return (state_parts){{{t->weights, t->size * sizeof *t->weights},
                          {t->best, t->size * sizeof *t->best},
                          {t->memory, t->size * sizeof *t->memory},
                          {&t->model->cut, sizeof t->model->cut}}};
}

static uint64_t hash_of_setup(const teacher *t) {
    matrix rows = t->model->vectors.rows;
    uint64_t hash = mix(t->syllabus->fingerprint, XXH3_64bits(t->weights, t->size * sizeof(float)));
    hash = mix(hash, XXH3_64bits(rows.at, (size_t)rows.rows * rows.stride * sizeof(float)));
    return mix(mix(hash, t->ratio), XXH3_64bits(&t->rate, sizeof t->rate));
}

akin_status teach_network(network_model *m, const syllabus *s, const akin_training *training,
                          const akin_network_training *how, const akin_options *options,
                          akin_error *err) {
    akin_training plan = *training;
    if (!plan.steps) plan.steps = CLAMP(EPOCHS * steps_in_epoch(s), FEWEST_STEPS, MOST_STEPS);
    size_t size = siamese_size(&m->network);
    g_autofree float *best = g_new0(float, size), *slopes = g_new(float, size);
    g_autofree moments *memory = g_new0(moments, size);
    teacher t = {m,
                 s,
                 options,
                 plan.seed,
                 how->ratio ? how->ratio : USUAL_RATIO,
                 how->rate > 0 ? (float)how->rate : USUAL_RATE,
                 size,
                 m->network.weights,
                 best,
                 slopes,
                 memory,
                 .desk = siamese_desk_new()};
    g_autofree float *start = g_memdup2(t.weights, size * sizeof *start);
    course c = {&t, hash_of_setup(&t), learn, validate, keep, state_of};
    akin_status status = course_follow(&c, &plan, options, err);
    siamese_desk_free(t.desk);
    memcpy(t.weights, best, size * sizeof *best);
    if (status || options->model || memcmp(start, best, size * sizeof *best) != 0) return status;
    course_forget(&plan);
    return fail(err, AKIN_EINVAL,
                "the training never did better than its random start, so no model is written");
}
