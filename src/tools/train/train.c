/* The default model's steps and validations, for the loop in course.h. */
#include "base/error.h"
#include "learn/course.h"
#include "tools/train/calibrate.h"
#include "tools/train/lesson.h"
#include "tools/train/trainer.h"

#include <string.h>

enum {
    EXAMPLES_A_STEP = 40, /* Sets the default number of steps, within these: */
    FEWEST_STEPS = 200,
    MOST_STEPS = 14000,
    TEST_BATCHES = 12, /* Of each source. */
    LEAST_TEST_PAIRS = 4,
    LEAST_GROUPS_FOR_NEW = 100,
};

typedef struct {
    const corpus *corpus;
    uint32_t seed;
    network network;
    model best;
    lesson *lesson;
    batch *batch;
} pupil;

static size_t steps_for(const corpus *c) {
    size_t examples = 0;
    for (size_t i = 0; i < c->count; i++) examples += c->at[i].examples.count;
    return CLAMP(examples / EXAMPLES_A_STEP, FEWEST_STEPS, MOST_STEPS);
}

static uint64_t hash_of_setup(const corpus *c, const network *n) {
    uint64_t hash = XXH3_64bits(n->learned, parameter_bytes(n));
    for (const source *s = c->at; s < c->at + c->count; s++) {
        hash = mix(mix(hash, s->taught.count), s->held_out.count);
        for (const example *e = s->examples.at; e < s->examples.at + s->examples.count; e++)
            hash = mix(hash, XXH3_64bits(e->bag->features, e->bag->count * sizeof(feature)));
    }
    return hash;
}

static akin_validation validate(void *context) {
    const pupil *p = context;
    const corpus *c = p->corpus;
    akin_validation v = {0};
    double shares = 0;
    for (const source *s = c->at; s < c->at + c->count; s++) {
        for (int i = 0; i < TEST_BATCHES && s->held_out.count >= LEAST_TEST_PAIRS; i++) {
            draw_test(p->batch, s, i);
            contrast_result result = lesson_measure(p->lesson, p->batch);
            shares += s->share;
            v.loss += (result.loss - v.loss) * s->share / shares;
            v.accuracy += (result.accuracy - v.accuracy) * s->share / shares;
            v.is_validated = true;
        }
    }
    return v;
}

static void forget_model(model *m) {
    g_free((void *)m->header);
    g_free((void *)m->rows);
}

static void keep(void *context) {
    pupil *p = context;
    forget_model(&p->best);
    p->best = network_to_model(&p->network);
}

static bool learn(void *context, size_t step, float pace) {
    const pupil *p = context;
    draw_lesson(p->batch, p->corpus, mix(p->seed, step));
    lesson_learn(p->lesson, p->batch, pace);
    return true;
}

static state_parts state_of(void *context) {
    const pupil *p = context;
    return (state_parts){{{p->network.learned, parameter_bytes(&p->network)},
                          {(void *)p->best.header, sizeof(model_header)},
                          {(void *)p->best.rows, p->network.count * sizeof(model_row)}}};
}

/* Sets the network, and the weights of the clues to start from. */
static akin_status begin(network *out, float *clue_weights, const corpus *c, uint32_t seed,
                         const akin_options *options, akin_error *err) {
    if (!options->model) {
        size_t groups = 0;
        for (size_t i = 0; i < c->count; i++) groups += c->at[i].taught.count;
        if (groups < LEAST_GROUPS_FOR_NEW)
            return fail(err, AKIN_EEMPTY,
                        "a new model takes at least %d problems or functions; with fewer, "
                        "fine-tune one with --model",
                        LEAST_GROUPS_FOR_NEW);
        *out = network_new(c, seed, options);
        memcpy(clue_weights, plain_clue_weights, sizeof plain_clue_weights);
        return AKIN_OK;
    }
    model start;
    akin_status status = model_open(&start, options->model, err);
    if (status) return status;
    *out = network_from_model(&start);
    memcpy(clue_weights, start.header->clue_weights, sizeof start.header->clue_weights);
    model_close(&start);
    return AKIN_OK;
}

akin_status akin_train(const akin_trainer *trainer, const akin_training *training,
                       const akin_options *options, akin_error *err) {
    const corpus *c = &trainer->corpus;
    akin_options chosen = options ? *options : (akin_options){0};
    akin_training t = *training;
    if (!c->count) return fail(err, AKIN_EEMPTY, "there is nothing to learn from");
    if (!t.steps) t.steps = steps_for(c);
    g_autofree batch *drawn = g_new(batch, 1);
    pupil s = {c, t.seed, .batch = drawn};
    float clue_weights[CLUE_COUNT];
    akin_status status = course_check(&t, err);
    if (!status) status = blas_load(err);
    if (!status) status = begin(&s.network, clue_weights, c, t.seed, &chosen, err);
    if (status) return status;

    s.best = network_to_model(&s.network);
    s.lesson = lesson_new(&s.network, &chosen);
    status =
        course_follow(&(course){&s, hash_of_setup(c, &s.network), learn, validate, keep, state_of},
                      &t, &chosen, err);
    lesson_free(s.lesson);
    if (!status) {
        if (can_calibrate(c)) calibrate(clue_weights, &s.best, c, t.seed, &chosen);
        memcpy((void *)s.best.header->clue_weights, clue_weights, sizeof clue_weights);
        status = model_write(&s.best, t.output, err);
    }
    if (!status) course_forget(&t);
    forget_model(&s.best);
    network_clear(&s.network);
    return status;
}
