#include "run.h"
#include "verbs.h"

#include <akin/train.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_trainer, akin_trainer_free)

static bool add_source(akin_trainer *trainer, const settings *s, char *const *paths, size_t count) {
    g_auto(run) r = {0};
    if (!run_read(&r, s, AKIN_INPUT_FILES, paths, count)) return false;
    akin_notices_write(r.collection, NULL, stderr);
    akin_error err;
    akin_intake taken;
    akin_status status =
        akin_trainer_add(&taken, trainer, r.collection, r.labels, &r.options, &err);
    progress_erase(&r.bar);
    if (status) {
        complain("%s: %s", s->labels ? s->labels : *paths, err.message);
        return false;
    }
    printf("Read %zu examples of %zu problems, of which %zu are held out", taken.examples,
           taken.problems, taken.held_out);
    if (taken.too_large) printf("; %zu programs are too large, and left out", taken.too_large);
    putchar('\n');
    return true;
}

static void print_validation(const akin_validation *v, void *bar) {
    progress_erase(bar);
    printf("Step %zu of %zu", v->step, v->steps);
    if (v->is_validated)
        printf(": on unseen problems, loss %.3f and accuracy %.3f%s\n", v->loss, v->accuracy,
               v->is_best ? ", the best so far" : "");
    else
        putchar('\n');
    fflush(stdout);
}

static int train_default(const settings *s) {
    /* Each path is a source of its own, unless labels tie them together. */
    g_autoptr(akin_trainer) trainer = akin_trainer_new();
    size_t at_once = s->labels ? s->operand_count - 1 : 1;
    for (size_t i = 1; i < s->operand_count; i += at_once)
        if (!add_source(trainer, s, s->operands + i, at_once)) return EXIT_ERROR;

    akin_options options = s->check;
    progress_bar bar = {0};
    progress_attach(&bar, &options);
    akin_training training = {s->output, s->seed, s->steps, s->resume, print_validation, &bar};
    akin_error err;
    akin_status status = akin_train(trainer, &training, &options, &err);
    progress_erase(&bar);
    if (status) return complain("%s", err.message);
    puts(akin_trainer_can_calibrate(trainer) ? "Wrote the model, calibrated on unseen problems."
         : options.model
             ? "Wrote the model. It keeps the calibration of the one it started from."
             : "Wrote the model. It is NOT calibrated, which takes more problems with many "
               "solutions each: rank by its scores, but choose a --threshold with `akin eval`.");
    return finish_printing();
}

static int train_knowledge(const settings *s) {
    g_auto(run) r = {0};
    if (!run_read(&r, s, AKIN_INPUT_FILES, s->operands + 1, s->operand_count - 1))
        return EXIT_ERROR;
    akin_notices_write(r.collection, NULL, stderr);
    akin_error err;
    size_t concepts;
    if (!run_succeeded(&r, akin_train_knowledge(&concepts, r.collection, s->output, &err), &err))
        return EXIT_ERROR;
    printf("Wrote the knowledge of %zu programs.\n", concepts);
    return finish_printing();
}

static int train_detector(const settings *s) {
    g_auto(run) r = {0};
    if (!run_read(&r, s, AKIN_INPUT_SUBMISSIONS, s->operands + 1, s->operand_count - 1))
        return EXIT_ERROR;
    akin_notices_write(r.collection, NULL, stderr);
    r.options.method = s->operands[0];
    akin_training training = {s->output, s->seed, s->steps, .resume = s->resume};
    akin_lesson used;
    akin_error err;
    akin_status status = akin_train_detector(
        &used, r.collection, &(akin_truth){r.labels, s->listed}, &training, &r.options, &err);
    if (!run_succeeded(&r, status, &err)) return EXIT_ERROR;
    printf("Wrote the model, learned from %zu copied and %zu honest pairs.\n", used.copied,
           used.honest);
    return finish_printing();
}

int train_verb(const settings *s) {
    if (s->operand_count < 2 || !s->output || strcmp(s->output, "-") == 0)
        return complain("name a method, data and a file, as in `akin train default DATA -o MODEL`");
    const char *name = s->operands[0];
    bool is_default = g_ascii_strcasecmp(name, "default") == 0;
    if (is_default || g_ascii_strcasecmp(name, "knowledge") == 0) {
        if (s->input.base || s->check.knowledge || s->listed)
            return complain("`akin train %s` takes no --base, --knowledge or --listed", name);
        return is_default ? train_default(s) : train_knowledge(s);
    }
    const akin_method *method;
    for (size_t i = 0; (method = akin_method_at(i)); i++)
        if (g_ascii_strcasecmp(name, method->name) == 0) return train_detector(s);
    return complain("name a method that `akin methods` lists, or \"knowledge\", not \"%s\"", name);
}
