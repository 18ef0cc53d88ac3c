#include "run.h"

void run_clear(run *r) {
    akin_result_free(r->result);
    akin_result_free(r->second);
    akin_labels_free(r->labels);
    akin_pair_file_free(r->pair_file);
    akin_collection_free(r->collection);
    output_clear(&r->output);
}

static bool spares_files(const output *o, const akin_file *files, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!output_spares(o, files[i].path)) return false;
    return true;
}

static bool spares_collection(const output *o, const akin_collection *collection) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (const akin_submission *s = submissions; count--; s++)
        if (!output_spares(o, s->name) || !spares_files(o, s->files, s->file_count)) return false;
    const akin_file *base = akin_collection_base(collection, &count);
    return spares_files(o, base, count);
}

static bool spares_paths(const output *o, char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (paths[i] && !output_spares(o, paths[i])) return false;
    return true;
}

bool run_spares_inputs(const run *r, const output *o) {
    const settings *s = r->settings;
    const char *others[] = {s->pairs, s->labels, s->check.model, s->check.knowledge};
    return spares_paths(o, s->operands, s->operand_count) &&
           spares_paths(o, (char **)s->input.base, word_count(s->input.base)) &&
           spares_paths(o, (char **)s->input.against, word_count(s->input.against)) &&
           spares_paths(o, (char **)s->among, word_count(s->among)) &&
           spares_paths(o, (char **)others, G_N_ELEMENTS(others)) &&
           (!r->collection || spares_collection(o, r->collection));
}

bool run_succeeded(run *r, akin_status status, const akin_error *err) {
    progress_erase(&r->bar);
    if (status) complain("%s", err->message);
    return !status;
}

static bool find_pairs(run *r) {
    akin_error err;
    akin_status status = akin_labels_find(&r->labels, r->pair_file, r->collection,
                                          r->settings->labels != NULL, &err);
    if (status) {
        akin_notices_write(r->collection, NULL, stderr);
    } else {
        r->options.pairs = r->labels->pairs;
        r->options.pair_count = r->labels->count;
    }
    return run_succeeded(r, status, &err);
}

bool run_read(run *r, const settings *s, akin_input_role role, char *const *paths, size_t count) {
    *r = (run){.settings = s, .options = s->check};
    if (!output_prepare(&r->output, s->output) || !run_spares_inputs(r, &r->output)) return false;
    akin_error err;
    const char *pairs = s->pairs ? s->pairs : s->labels;
    if (pairs && !run_succeeded(r, akin_pair_file_read(&r->pair_file, pairs, &err), &err))
        return false;
    r->options.named = r->pair_file;

    g_autoptr(GArray) inputs = inputs_for(&s->input, role, paths, count);
    progress_attach(&r->bar, &r->options);
    akin_status status = akin_collection_read(&r->collection, (const akin_input *)inputs->data,
                                              inputs->len, &r->options, &err);
    return run_succeeded(r, status, &err) && spares_collection(&r->output, r->collection) &&
           (!pairs || find_pairs(r));
}

bool run_check(run *r) {
    akin_error err;
    akin_status status = akin_check(&r->result, r->collection, &r->options, &err);
    progress_erase(&r->bar);
    akin_notices_write(r->collection, r->result, stderr);
    return run_succeeded(r, status, &err);
}

/* Where pairs were asked for, only those count. */
static bool has_a_flag(const akin_result *result) {
    const akin_summary *summary = akin_result_summary(result);
    if (summary->select != AKIN_SELECT_PAIRS) return summary->flagged_pairs > 0;
    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, result, &cursor);)
        if (pair.flagged) return true;
    return false;
}

static bool trips_a_gate(const run *r) {
    size_t skipped;
    akin_collection_skipped(r->collection, &skipped);
    return (r->settings->fail_on_flagged && has_a_flag(r->result)) ||
           (r->settings->fail_on_skipped && skipped);
}

int run_report(run *r) {
    if (!output_begin(&r->output)) return EXIT_ERROR;
    FILE *stream = r->output.stream;
    akin_report_options options = {.format = r->settings->format,
                                   .width = width_of(stream),
                                   .colour = wants_colour(stream),
                                   .jobs = r->options.jobs};
    akin_error err;
    akin_status status = r->second
                             ? akin_answers_write(r->result, r->second, stream, &options, &err)
                             : akin_result_write(r->result, stream, &options, &err);
    if (status && !is_abandoned(stream)) return complain("%s", err.message);
    if (!output_commit(&r->output)) return EXIT_ERROR;
    return trips_a_gate(r) ? EXIT_GATE : EXIT_RAN;
}

int run_search(const settings *s, akin_question question, akin_input_role role) {
    g_auto(run) r = {0};
    if (!run_read(&r, s, role, s->operands, s->operand_count)) return EXIT_ERROR;
    r.options.question = question;
    return run_check(&r) ? run_report(&r) : EXIT_ERROR;
}
