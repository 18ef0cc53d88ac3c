#include "clones_project.h"
#include "run.h"
#include "verbs.h"

#include <inttypes.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_duplicates, akin_duplicates_free)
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
    akin_status status = akin_review_write(review, stream, &style, &err);
    return (is_abandoned(stream) || run_succeeded(r, status, &err)) && output_commit(&r->output);
}

static bool trips(bool is_set, size_t count, const char *gate, const char *what) {
    if (is_set && count) complain("--fail-on %s: %s: %zu", gate, what, count);
    return is_set && count;
}

/* Says which gates trip, since the report may have gone to a file. */
static int judge(const settings *s, const akin_review *v) {
    const clones_settings *c = &s->clones;
    bool failed = trips(c->gates & GATE_ANY, v->duplicates.class_count - v->apart_count, "any",
                        "classes of clones");
    failed |= trips(c->gates & GATE_NEW, v->new_count, "new", "classes with a new copy");
    failed |= trips(c->gates & GATE_DRIFT, v->drift_count, "drift", "classes changed unevenly");
    failed |= trips(s->fail_on_skipped, akin_collection_losses(v->duplicates.collection), "skipped",
                    "files that could not be read");
    if (c->has_most_share &&
        100.0 * (double)v->duplicated_lines / (double)v->lines > c->most_share) {
        complain("--max-share %g: %" PRIu64 " of %" PRIu64 " lines are duplicated", c->most_share,
                 v->duplicated_lines, v->lines);
        failed = true;
    }
    return failed ? EXIT_GATE : EXIT_RAN;
}

static int list_classes(settings *s, const project *p) {
    clones_settings *c = &s->clones;
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "akin", NULL);
    c->wanted.cache = c->no_cache ? NULL : c->wanted.cache ? c->wanted.cache : cache;

    g_auto(run) r = {0};
    if (!run_read(&r, s, AKIN_INPUT_FILES, s->operands, s->operand_count) ||
        !project_was_honoured(p))
        return EXIT_ERROR;

    akin_error err;
    g_autoptr(akin_duplicates) found = NULL;
    r.options.question = AKIN_DOES_IT_DO_THE_SAME;
    akin_status status = akin_duplicates_find(&found, r.collection, &c->wanted, &r.options, &err);
    progress_erase(&r.bar);
    akin_duplicates_notices_write(r.collection, found, c->wanted.list_left_out, stderr);
    if (!run_succeeded(&r, status, &err)) return EXIT_ERROR;

    g_autoptr(akin_review) review =
        akin_review_new(found, &(akin_review_options){.root = p->root, .jobs = r.options.jobs});
    if (!write_review(&r, review) || !page_write_duplicates(&r.page, &review->duplicates))
        return EXIT_ERROR;
    return judge(s, review);
}

static int list_pairs(settings *s) {
    s->fail_on_flagged = s->clones.gates & GATE_ANY;
    return run_search(s, AKIN_DOES_IT_DO_THE_SAME, AKIN_INPUT_FILES);
}

int clones_verb(const settings *given) {
    if (!given->operand_count) return complain("name where to look, as in `akin clones .`");
    settings s = *given;
    if (s.output && !s.has_format) find_review_format(&s.clones.format, s.output);
    if (s.clones.whole_files || (!s.clones.has_unit && (s.pairs || s.check.method)))
        return list_pairs(&s);
    if (s.pairs || s.check.method) return complain("--pairs and --method need --unit file");
    g_auto(project) p = {0};
    return project_open(&p, &s) ? list_classes(&s, &p) : EXIT_ERROR;
}
