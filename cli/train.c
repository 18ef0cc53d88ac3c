#include "run.h"
#include "verbs.h"

#include <akin/train.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_trainer, akin_trainer_free)

static void print_intake(akin_intake taken) {
    printf("Read %zu examples of %zu problems, of which %zu are held out", taken.examples,
           taken.problems, taken.held_out);
    if (taken.too_large) printf("; %zu programs are too large, and left out", taken.too_large);
    putchar('\n');
}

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
    print_intake(taken);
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

/* The operands after the method's name. Lists what was left out. */
static bool read_data(run *r, const settings *s, akin_input_role role) {
    if (!run_read(r, s, role, s->operands + 1, s->operand_count - 1)) return false;
    akin_notices_write(r->collection, NULL, stderr);
    return true;
}

static int train_knowledge(const settings *s) {
    g_auto(run) r = {0};
    if (!read_data(&r, s, AKIN_INPUT_FILES)) return EXIT_ERROR;
    akin_error err;
    size_t concepts;
    if (!run_succeeded(&r, akin_train_knowledge(&concepts, r.collection, s->output, &err), &err))
        return EXIT_ERROR;
    printf("Wrote the knowledge of %zu programs.\n", concepts);
    return finish_printing();
}

static int train_on_descriptions(const settings *s) {
    if (s->labels || s->check.model || s->steps || s->resume)
        return complain("`akin train %s` takes no --labels, --model, --steps or --resume",
                        s->operands[0]);
    g_auto(run) r = {0};
    if (!read_data(&r, s, AKIN_INPUT_FILES)) return EXIT_ERROR;
    akin_error err;
    size_t count;
    akin_status status = akin_train_simon(&count, r.collection, s->output, &r.options, &err);
    if (!run_succeeded(&r, status, &err)) return EXIT_ERROR;
    printf("Wrote the model, learned from %zu descriptions.\n", count);
    return finish_printing();
}

static int train_detector(const settings *s) {
    g_auto(run) r = {0};
    if (!read_data(&r, s, AKIN_INPUT_SUBMISSIONS)) return EXIT_ERROR;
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

static int train_network(const settings *s, bool only_vectors) {
    g_auto(run) r = {0};
    if (!(s->operand_count > 1
              ? run_read(&r, s, AKIN_INPUT_FILES, s->operands + 1, s->operand_count - 1)
              : run_open(&r, s)))
        return EXIT_ERROR;
    if (r.collection) akin_notices_write(r.collection, NULL, stderr);
    r.options.method = s->operands[0];
    akin_training training = {s->output, s->seed, s->steps, s->resume, print_validation, &r.bar};
    akin_network_training how = s->method.network;
    how.documentation = s->method.documentation;
    akin_intake taken;
    size_t words = 0;
    akin_error err;
    akin_status status =
        only_vectors
            ? akin_train_vectors(&words, r.collection, &training, &how, &r.options, &err)
            : akin_train_network(&taken, r.collection, r.labels, &training, &how, &r.options, &err);
    if (!run_succeeded(&r, status, &err)) return EXIT_ERROR;
    if (only_vectors) {
        printf("Wrote the vectors of %zu words.\n", words);
    } else {
        print_intake(taken);
        puts(taken.held_out ? "Wrote the model that did best on unseen problems."
                            : "Wrote the model. It is NOT validated, which takes 48 problems: "
                              "measure it with `akin eval`.");
    }
    return finish_printing();
}

static bool is_called(const char *name, const char *other) {
    return g_ascii_strcasecmp(name, other) == 0;
}

int train_verb(const settings *s) {
    const char *name = s->operand_count ? s->operands[0] : "";
    const akin_method *method = akin_method_find(AKIN_WAS_IT_COPIED, name)
                                    ?: akin_method_find(AKIN_DOES_IT_DO_THE_SAME, name);
    bool only_vectors =
        method ? method->learning == AKIN_LEARNS_FROM_WORDS : is_called(name, "vectors");
    if ((s->operand_count < 2 && !only_vectors) || !s->output || strcmp(s->output, "-") == 0)
        return complain("name a method, data and a file, as in `akin train default DATA -o MODEL`");
    bool is_default = is_called(name, "default"), is_knowledge = is_called(name, "knowledge");
    if (!method && !only_vectors && !is_knowledge)
        return complain(
            "name a method that `akin methods` lists, \"knowledge\" or \"vectors\", not \"%s\"",
            name);
    bool is_detector = method && !is_default && method->question == AKIN_WAS_IT_COPIED;
    if (!is_detector && (s->input.base || s->check.knowledge || s->listed))
        return complain("`akin train %s` takes no --base, --knowledge or --listed", name);
    bool of_descriptions = method && method->learning == AKIN_LEARNS_FROM_DESCRIPTIONS;
    if (!is_default && !is_knowledge && !is_detector && !of_descriptions)
        return train_network(s, only_vectors);
    akin_network_training how = s->method.network;
    if (s->method.documentation || how.vectors || how.spaces || how.ratio || how.rate > 0)
        return complain("`akin train %s` takes no --docs, --vectors, --spaces, --ratio or --rate",
                        name);
    if (of_descriptions) return train_on_descriptions(s);
    return is_default ? train_default(s) : is_knowledge ? train_knowledge(s) : train_detector(s);
}
