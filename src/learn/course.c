#include "learn/course.h"

#include "base/error.h"
#include "base/label.h"

#include <math.h>
#include <unistd.h>

enum {
    VALIDATIONS = 10,
    PATIENCE = 4, /* Validations in a row that gain less than LEAST_GAIN end the training. */
};

static const double LEAST_GAIN = 0.001; /* As a share of the loss. */

/* Of the full rate, for a model that has learned already. */
static const float FINE_RATE = 0.1F;

static char *checkpoint_of(const akin_training *t) {
    return g_strconcat(t->output, ".checkpoint", NULL);
}

bool course_is_unfinished(const akin_training *t) {
    g_autofree char *checkpoint = checkpoint_of(t);
    return g_file_test(checkpoint, G_FILE_TEST_EXISTS);
}

void course_forget(const akin_training *t) {
    g_autofree char *checkpoint = checkpoint_of(t);
    unlink(checkpoint);
}

akin_status course_check(const akin_training *t, akin_error *err) {
    if (!t->output || (g_file_test(t->output, G_FILE_TEST_EXISTS) &&
                       !g_file_test(t->output, G_FILE_TEST_IS_REGULAR)))
        return fail(err, AKIN_EINVAL, "a model must be written to a regular file");
    if (t->resume == course_is_unfinished(t)) return AKIN_OK;
    g_autofree char *checkpoint = checkpoint_of(t);
    if (t->resume) return fail(err, AKIN_EIO, "cannot resume: there is no %s", checkpoint);
    return fail(err, AKIN_EINVAL, "an unfinished training left %s: add --resume, or delete it",
                checkpoint);
}

/* False if the training has diverged. */
static bool take_stock(progress *p, const course *c, const akin_training *t) {
    akin_validation v = c->validate(c->context);
    if (!isfinite(v.loss)) return false;
    v.step = p->step;
    v.steps = t->steps;
    v.is_best = !v.is_validated || v.loss < p->best_loss;
    p->stale = !v.is_validated || v.loss < p->best_loss * (1 - LEAST_GAIN) ? 0 : p->stale + 1;
    if (v.is_best) {
        p->best_loss = v.loss;
        c->keep(c->context);
    }
    if (t->report) t->report(&v, t->report_context);
    return true;
}

akin_status course_follow(const course *c, const akin_training *t, const akin_options *options,
                          akin_error *err) {
    g_autofree char *checkpoint = checkpoint_of(t);
    progress p = {mix(mix(c->setup, t->seed), t->steps), .best_loss = INFINITY};
    size_t period = (t->steps + VALIDATIONS - 1) / VALIDATIONS;
    bool is_sound = t->resume || take_stock(&p, c, t);
    akin_status status = t->resume ? checkpoint_read(&p, c->state(c->context), checkpoint, err)
                                   : checkpoint_write(&p, c->state(c->context), checkpoint, err);
    while (!status && is_sound && p.step < t->steps && p.stale < PATIENCE) {
        float left = (float)(t->steps - p.step) / (float)t->steps;
        is_sound =
            c->learn(c->context, p.step++, MIN(1, 2 * left) * (options->model ? FINE_RATE : 1));
        if (options->progress)
            options->progress("training", p.step, t->steps, options->progress_context);
        if (!is_sound || (p.step % period && p.step < t->steps)) continue;
        is_sound = take_stock(&p, c, t);
        if (is_sound) status = checkpoint_write(&p, c->state(c->context), checkpoint, err);
    }
    if (is_sound) return status;
    course_forget(t);
    return fail(err, AKIN_EINVAL,
                "the training diverged at step %zu, so no model is written; try a lower --rate",
                (size_t)p.step);
}
