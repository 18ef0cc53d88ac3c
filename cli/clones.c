#include "clones_baseline.h"
#include "clones_mode.h"
#include "clones_project.h"
#include "verbs.h"

#include <akin/functions.h>
#include <inttypes.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_changes, akin_changes_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_review, akin_review_free)

static bool write_review(run *r, const akin_review *review) {
    if (!output_begin(&r->output)) return false;
    FILE *stream = r->output.stream;
    akin_review_style style = {.format = r->settings->clones.format,
                               .top = r->options.top,
                               .all = r->options.select == AKIN_SELECT_ALL,
                               .width = width_of(stream),
                               .colour = wants_colour(stream),
                               .notices = stderr};
    akin_error err;
    return run_wrote(r, akin_review_write(review, stream, &style, &err), &err);
}

/* Says which gates trip, since the report may have gone to a file. */
static int judge(const settings *s, const akin_review *v) {
    const clones_settings *c = &s->clones;
    bool failed = gate_trips(c->gates & GATE_ANY, v->duplicates.class_count - v->apart_count, "any",
                             "classes of clones");
    failed |= gate_trips(c->gates & GATE_NEW, v->new_count, "new", "classes with a new copy");
    failed |=
        gate_trips(c->gates & GATE_DRIFT, v->drift_count, "drift", "classes changed unevenly");
    failed |= run_trips_on_losses(s, v->duplicates.collection);
    if (c->has_most_share &&
        100.0 * (double)v->duplicated_lines / (double)v->lines > c->most_share) {
        complain("--max-share %g: %" PRIu64 " of %" PRIu64 " lines are duplicated", c->most_share,
                 v->duplicated_lines, v->lines);
        failed = true;
    }
    return failed ? EXIT_GATE : EXIT_RAN;
}

/* The classes of clones, with what the baseline and the changes say of them. */
static int list_classes(const settings *s, const project *p) {
    const clones_settings *c = &s->clones;
    g_auto(run) r = {0};
    g_auto(baseline_file) baseline = {0};
    if (!run_open(&r, s) || !baseline_open(&baseline, &r) ||
        !run_load(&r, AKIN_INPUT_FILES, s->operands, s->operand_count) || !project_was_honoured(p))
        return EXIT_ERROR;
    r.options.question = AKIN_DOES_IT_DO_THE_SAME;

    akin_error err;
    akin_changes_options since = {p->root, c->since, s->input.encoding, c->wanted};
    g_autoptr(akin_changes) changes = NULL;
    g_autoptr(akin_duplicates) found = NULL;
    akin_status status = AKIN_OK;
    if (c->since) status = akin_changes_find(&changes, r.collection, &since, &r.options, &err);
    if (!status) status = akin_duplicates_find(&found, r.collection, &c->wanted, &r.options, &err);
    progress_erase(&r.bar);
    akin_duplicates_notices_write(r.collection, found, c->wanted.list_left_out, stderr);
    if (!run_succeeded(&r, status, &err)) return EXIT_ERROR;
    if (!run_reports(&r)) return EXIT_RAN;
    if (!baseline_edit(&baseline, &r, found, p->root)) return EXIT_ERROR;

    akin_review_options known = {p->root, baseline.known, changes, r.options.jobs};
    g_autoptr(akin_review) review = akin_review_new(found, &known);
    if (review->unjudged_count)
        complain("another model made the baseline, so what only this one finds does not count as "
                 "new (classes: %zu); --update-baseline ends that",
                 review->unjudged_count);
    if (!page_write_duplicates(&r.page, review) || !write_review(&r, review)) return EXIT_ERROR;
    return judge(s, review);
}

/* Puts the functions in the place of the files, before the names of --pairs are looked up. */
static bool load_functions(run *r, const project *p, bool *tripped) {
    const settings *s = r->settings;
    if (!run_load(r, AKIN_INPUT_FILES, s->operands, s->operand_count) || !project_was_honoured(p))
        return false;
    akin_error err;
    akin_collection *files = r->collection;
    akin_status status =
        akin_collection_functions(&r->collection, files, &s->clones.wanted, &r->options, &err);
    progress_erase(&r->bar);
    akin_duplicates_notices_write(files, NULL, false, stderr);
    *tripped = run_trips_on_losses(s, files);
    akin_collection_free(files);
    return run_succeeded(r, status, &err) && run_find_pairs(r);
}

static int list_function_pairs(const settings *s, const project *p) {
    g_auto(run) r = {0};
    if (!run_open(&r, s)) return EXIT_ERROR;
    r.options.question = AKIN_DOES_IT_DO_THE_SAME;
    if (!r.options.method) r.options.method = "functions";
    bool tripped;
    if (!load_functions(&r, p, &tripped) || !run_check(&r)) return EXIT_ERROR;
    int status = run_report(&r);
    return status == EXIT_RAN && tripped ? EXIT_GATE : status;
}

static int search(const settings *given) {
    settings s = *given;
    clones_settings *c = &s.clones;
    if (s.output && !s.has_format) find_review_format(&c->format, s.output);
    clones_mode mode = mode_of(&s);
    if (!options_fit(&s, mode)) return EXIT_ERROR;
    const akin_method *method = akin_method_find(AKIN_DOES_IT_DO_THE_SAME, s.check.method);
    if (method && method->asks_oracle) {
        s.check.oracle = s.index.path;
        s.index.joins = false;
    }
    s.fail_on_flagged = c->gates & GATE_ANY;
    if (mode == PAIRS_OF_FILES) return run_search(&s, AKIN_DOES_IT_DO_THE_SAME, AKIN_INPUT_FILES);

    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "akin", NULL);
    if (!c->no_cache && !c->wanted.cache) c->wanted.cache = cache;
    g_auto(project) p = {0};
    if (!project_open(&p, &s)) return EXIT_ERROR;
    s.fail_on_flagged = c->gates & GATE_ANY; /* The project's file may have set it. */
    if (mode == PAIRS_OF_FUNCTIONS) return list_function_pairs(&s, &p);
    return needs_are_met(&s, given) ? list_classes(&s, &p) : EXIT_ERROR;
}

int clones_verb(const settings *s) {
    return s->operand_count ? search(s) : complain("name where to look, as in `akin clones .`");
}
