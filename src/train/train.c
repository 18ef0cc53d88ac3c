/* The training loop. Each batch depends on the seed and its step alone, so a run that is resumed,
 * or has more threads, writes the same model. */
#include "base/error.h"
#include "train/calibrate.h"
#include "train/checkpoint.h"
#include "train/lesson.h"
#include "train/trainer.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    EXAMPLES_A_STEP = 40, /* Sets the default number of steps, within these: */
    FEWEST_STEPS = 200,
    MOST_STEPS = 14000,
    VALIDATIONS = 10,
    PATIENCE = 4,      /* Validations in a row that gain less than LEAST_GAIN end the training. */
    TEST_BATCHES = 12, /* Of each source. */
    LEAST_TEST_PAIRS = 4,
    LEAST_GROUPS_FOR_NEW = 100,
};

static const double LEAST_GAIN = 0.001; /* As a share of the loss. */

/* Of the full rate, for a model that has learned already. */
static const float FINE_RATE = 0.1F;

static size_t steps_for(const corpus *c) {
    size_t examples = 0;
    for (size_t i = 0; i < c->count; i++) examples += c->at[i].examples.count;
    return CLAMP(examples / EXAMPLES_A_STEP, FEWEST_STEPS, MOST_STEPS);
}

static uint64_t hash_of_setup(const corpus *c, const network *n, const akin_training *t) {
    uint64_t hash = mix(mix(XXH3_64bits(n->learned, parameter_bytes(n)), t->seed), t->steps);
    for (const source *s = c->at; s < c->at + c->count; s++) {
        hash = mix(mix(hash, s->taught.count), s->held_out.count);
        for (const example *e = s->examples.at; e < s->examples.at + s->examples.count; e++)
            hash = mix(hash, XXH3_64bits(e->bag->features, e->bag->count * sizeof(feature)));
    }
    return hash;
}

static akin_validation validate(lesson *l, const corpus *c, batch *b) {
    akin_validation v = {0};
    double shares = 0;
    for (const source *s = c->at; s < c->at + c->count; s++) {
        for (int i = 0; i < TEST_BATCHES && s->held_out.count >= LEAST_TEST_PAIRS; i++) {
            draw_test(b, s, i);
            contrast_result result = lesson_measure(l, b);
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

static void take_stock(training_state *s, akin_validation v, const akin_training *t) {
    progress *p = &s->progress;
    v.step = p->step;
    v.steps = t->steps;
    v.is_best = !v.is_validated || v.loss < p->best_loss;
    p->stale = !v.is_validated || v.loss < p->best_loss * (1 - LEAST_GAIN) ? 0 : p->stale + 1;
    if (v.is_best) {
        p->best_loss = v.loss;
        forget_model(&s->best);
        s->best = network_to_model(&s->network);
    }
    if (t->report) t->report(&v, t->report_context);
}

static akin_status learn(training_state *s, const corpus *c, const akin_training *t,
                         const char *checkpoint, const akin_options *options, akin_error *err) {
    lesson *l = lesson_new(&s->network, options);
    g_autofree batch *b = g_new(batch, 1);
    progress *p = &s->progress;
    size_t period = (t->steps + VALIDATIONS - 1) / VALIDATIONS;
    if (!p->step) take_stock(s, validate(l, c, b), t);
    akin_status status = AKIN_OK;
    while (!status && p->step < t->steps && p->stale < PATIENCE) {
        float left = (float)(t->steps - p->step) / (float)t->steps;
        draw_lesson(b, c, mix(t->seed, p->step++));
        lesson_learn(l, b, MIN(1, 2 * left) * (options->model ? FINE_RATE : 1));
        if (options->progress)
            options->progress("training", p->step, t->steps, options->progress_context);
        if (p->step % period && p->step < t->steps) continue;
        take_stock(s, validate(l, c, b), t);
        status = checkpoint_write(s, checkpoint, err);
    }
    lesson_free(l);
    return status;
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
    if (!t.output || (g_file_test(t.output, G_FILE_TEST_EXISTS) &&
                      !g_file_test(t.output, G_FILE_TEST_IS_REGULAR)))
        return fail(err, AKIN_EINVAL, "a model must be written to a regular file");
    g_autofree char *checkpoint = g_strconcat(t.output, ".checkpoint", NULL);
    if (!t.resume && g_file_test(checkpoint, G_FILE_TEST_EXISTS))
        return fail(err, AKIN_EINVAL, "an unfinished training left %s: add --resume, or delete it",
                    checkpoint);
    if (!t.steps) t.steps = steps_for(c);
    training_state s = {.progress.best_loss = INFINITY};
    float clue_weights[CLUE_COUNT];
    akin_status status = blas_load(err);
    if (!status) status = begin(&s.network, clue_weights, c, t.seed, &chosen, err);
    if (status) return status;

    s.progress.setup = hash_of_setup(c, &s.network, &t);
    s.best = network_to_model(&s.network);
    if (t.resume) status = checkpoint_read(&s, checkpoint, err);
    if (!status) status = learn(&s, c, &t, checkpoint, &chosen, err);
    if (!status) {
        if (can_calibrate(c)) calibrate(clue_weights, &s.best, c, t.seed, &chosen);
        memcpy((void *)s.best.header->clue_weights, clue_weights, sizeof clue_weights);
        status = model_write(&s.best, t.output, err);
    }
    if (!status) unlink(checkpoint);
    forget_model(&s.best);
    network_clear(&s.network);
    return status;
}
