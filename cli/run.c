#include "run.h"

void run_clear(run *r) {
    akin_result_free(r->result);
    akin_collection_free(r->collection);
    output_clear(&r->output);
}

static void add_inputs(GArray *inputs, const settings *s, akin_input_role role, char *const *paths,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        akin_input input = {.role = role, .path = paths[i], .language = s->language};
        g_array_append_val(inputs, input);
    }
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

bool run_read(run *r, const settings *s, akin_input_role role, char *const *paths, size_t count) {
    *r = (run){.settings = s, .options = s->check};
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(akin_input));
    add_inputs(inputs, s, role, paths, count);
    add_inputs(inputs, s, AKIN_INPUT_BASE, (char **)s->base->pdata, s->base->len);
    if (!output_prepare(&r->output, s->output)) return false;
    for (guint i = 0; i < inputs->len; i++)
        if (!output_spares(&r->output, g_array_index(inputs, akin_input, i).path)) return false;

    progress_attach(&r->bar, &r->options);
    akin_error err;
    akin_status status = akin_collection_read(&r->collection, (const akin_input *)inputs->data,
                                              inputs->len, &r->options, &err);
    progress_erase(&r->bar);
    if (status) complain("%s", err.message);
    return !status && spares_collection(&r->output, r->collection);
}

bool run_check(run *r) {
    akin_error err;
    akin_status status = akin_check(&r->result, r->collection, &r->options, &err);
    progress_erase(&r->bar);
    akin_notices_write(r->collection, r->result, stderr);
    if (status) complain("%s", err.message);
    return !status;
}

static bool trips_a_gate(const run *r, const akin_pair *pair) {
    size_t skipped;
    akin_collection_skipped(r->collection, &skipped);
    bool flagged = pair ? pair->flagged : akin_result_summary(r->result)->flagged_pairs > 0;
    return (r->settings->fail_on_flagged && flagged) || (r->settings->fail_on_skipped && skipped);
}

int run_report(run *r, const akin_pair *pair) {
    if (!output_begin(&r->output)) return EXIT_ERROR;
    FILE *stream = r->output.stream;
    akin_report_options options = {.format = r->settings->format,
                                   .width = width_of(stream),
                                   .colour = wants_colour(stream),
                                   .jobs = r->options.jobs};
    akin_error err;
    akin_status status = pair ? akin_result_write_pair(r->result, pair, stream, &options, &err)
                              : akin_result_write(r->result, stream, &options, &err);
    if (status && !is_abandoned(stream)) return complain("%s", err.message);
    if (!output_commit(&r->output)) return EXIT_ERROR;
    return trips_a_gate(r, pair) ? EXIT_GATE : EXIT_RAN;
}
