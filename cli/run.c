#include "run.h"

static void free_with_collection(void *result) {
    akin_collection *collection = (akin_collection *)akin_result_collection(result);
    akin_result_free(result);
    akin_collection_free(collection);
}

void run_clear(run *r) {
    if (r->earlier) g_ptr_array_unref(r->earlier);
    page_clear(&r->page);
    key_clear(&r->key);
    akin_result_free(r->result);
    akin_result_free(r->second);
    akin_labels_free(r->labels);
    akin_pair_file_free(r->pair_file);
    akin_collection_free(r->collection);
    akin_work_free(r->options.work, r->output.is_committed);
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
        if (!spares_files(o, s->files, s->file_count) ||
            !((s->file_count && g_str_equal(s->name, s->files->path)) || output_spares(o, s->name)))
            return false;
    /* Of the rest that was skipped, a file may well be the last run's report. */
    const akin_notice *skipped = akin_collection_skipped(collection, &count);
    for (const akin_notice *n = skipped; count--; n++)
        if ((n->is_loss || g_str_equal(n->reason, "the platform's own file")) &&
            !output_spares(o, n->path))
            return false;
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
    const char *others[] = {s->pairs,           s->labels,       s->check.model,
                            s->check.knowledge, s->page.marks,   s->method.network.vectors,
                            s->index.path,      s->index.queries};
    return spares_paths(o, s->operands, s->operand_count) &&
           spares_paths(o, (char **)s->input.base, word_count(s->input.base)) &&
           spares_paths(o, (char **)s->input.against, word_count(s->input.against)) &&
           spares_paths(o, (char **)s->input.teams, word_count(s->input.teams)) &&
           spares_paths(o, (char **)s->among, word_count(s->among)) &&
           spares_paths(o, (char **)s->method.documentation, word_count(s->method.documentation)) &&
           spares_paths(o, (char **)others, G_N_ELEMENTS(others)) &&
           (!r->collection || spares_collection(o, r->collection));
}

bool run_succeeded(run *r, akin_status status, const akin_error *err) {
    progress_erase(&r->bar);
    if (status) complain("%s", err->message);
    return !status;
}

bool run_wrote(run *r, akin_status status, const akin_error *err) {
    return (is_abandoned(r->output.stream) || run_succeeded(r, status, err)) &&
           output_commit(&r->output);
}

bool run_find_pairs(run *r) {
    if (!r->pair_file) return true;
    akin_error err;
    akin_status status = akin_labels_find(&r->labels, r->pair_file, r->collection,
                                          r->settings->labels != NULL, &err);
    if (status) {
        akin_notices_write(r->collection, NULL, stderr);
    } else {
        r->options.pairs = r->labels->pairs;
        r->options.pair_count = r->labels->count;
    }
    if (run_succeeded(r, status, &err)) return true;
    if (r->key.key) complain("with --anonymise, --pairs takes the stand-ins that the key lists");
    return false;
}

static bool outputs_spare_inputs(const run *r) {
    const output *outputs[] = {&r->output, &r->page.output, &r->key.output};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        if (outputs[i]->exists && !run_spares_inputs(r, outputs[i])) return false;
    return true;
}

/* A run is known by its operands, so it may be resumed with other threads, memory or output. */
static bool open_work(run *r) {
    const settings *s = r->settings;
    /* It rewrites the texts in place, and they must not reach the disk with their names. */
    if (r->key.key && (s->work.memory || s->work.folder || s->work.team))
        return !complain("--anonymise works only in the memory of one process");
    if (r->key.key) return true;
    if (s->work.team && s->operands && g_strv_contains((const char *const *)s->operands, "-"))
        return !complain("only one rank gets standard input; name a file that all can read");
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "akin", NULL);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *operands = s->operands ? g_strjoinv("\n", s->operands) : NULL;
    g_autofree char *name = g_strjoin("\n", g_get_prgname(), here, operands, NULL);
    akin_work_options options = {s->work.memory, s->work.folder ? s->work.folder : cache, name,
                                 s->work.folder != NULL, s->work.team};
    akin_error err;
    return run_succeeded(r, akin_work_new(&r->options.work, &options, &err), &err);
}

bool run_open(run *r, const settings *s) {
    *r = (run){.settings = s,
               .options = s->check,
               .earlier = g_ptr_array_new_with_free_func(free_with_collection)};
    if (!output_prepare(&r->output, s->output) || !page_prepare(&r->page, s) ||
        !key_prepare(&r->key, s) || !outputs_spare_inputs(r) || !open_work(r))
        return false;
    r->page.options.anonymised = r->key.key;
    akin_error err;
    const char *pairs = s->pairs ? s->pairs : s->labels;
    if (pairs && !run_succeeded(r, akin_pair_file_read(&r->pair_file, pairs, &err), &err))
        return false;
    r->options.named = r->pair_file;
    progress_attach(&r->bar, &r->options);
    return true;
}

bool run_load(run *r, akin_input_role role, char *const *paths, size_t count) {
    if (r->result) g_ptr_array_add(r->earlier, g_steal_pointer(&r->result));
    input_settings reading = r->settings->input;
    reading.hashes = r->settings->page.path && role != AKIN_INPUT_FILES;
    g_autoptr(GArray) inputs = inputs_for(&reading, role, paths, count);
    akin_input stored = {.role = role,
                         .path = r->settings->index.joins ? r->settings->index.path : NULL};
    if (stored.path) g_array_append_val(inputs, stored);
    akin_error err;
    akin_status status = akin_collection_read(&r->collection, (const akin_input *)inputs->data,
                                              inputs->len, &r->options, &err);
    if (!run_succeeded(r, status, &err) || !outputs_spare_inputs(r)) return false;
    if (r->key.key) akin_key_rename(r->key.key, r->collection);
    return true;
}

bool run_read(run *r, const settings *s, akin_input_role role, char *const *paths, size_t count) {
    return run_open(r, s) && run_load(r, role, paths, count) && run_find_pairs(r);
}

bool run_check(run *r) {
    akin_error err;
    akin_status status = akin_check(&r->result, r->collection, &r->options, &err);
    progress_erase(&r->bar);
    akin_notices_write(r->collection, r->result, stderr);
    return run_succeeded(r, status, &err);
}

static const akin_result *result_at(const run *r, size_t index) {
    return index < r->earlier->len ? r->earlier->pdata[index] : r->result;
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

bool run_trips_on_losses(const settings *s, const akin_collection *collection) {
    return gate_trips(s->fail_on_skipped, akin_collection_losses(collection), "skipped",
                      "files that could not be read");
}

static bool trips_a_gate(const settings *s, const akin_result *result) {
    return run_trips_on_losses(s, akin_result_collection(result)) ||
           (s->fail_on_flagged && has_a_flag(result));
}

bool run_write_page(run *r) {
    size_t count = r->earlier->len + 1;
    g_autofree akin_assignment *assignments = g_new0(akin_assignment, count);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        assignments[i].result = result_at(r, i);
        if (count != r->settings->operand_count) continue;
        /* The folders above it may be named after someone. */
        const char *path = r->settings->operands[i];
        g_ptr_array_add(names, r->key.key ? g_path_get_basename(path) : g_strdup(path));
        assignments[i].name = names->pdata[i];
    }
    return page_write(&r->page, assignments, count);
}

static akin_status write_result(const run *r, size_t index, akin_error *err) {
    FILE *stream = r->output.stream;
    akin_report_options options = {.format = r->settings->format,
                                   .width = width_of(stream),
                                   .colour = wants_colour(stream),
                                   .jobs = r->options.jobs};
    if (r->earlier->len && options.format != AKIN_FORMAT_TSV)
        fprintf(stream, "%s== Assignment %zu of %u ==\n\n", index ? "\n" : "", index + 1,
                r->earlier->len + 1);
    return r->second ? akin_answers_write(r->result, r->second, stream, &options, err)
                     : akin_result_write(result_at(r, index), stream, &options, err);
}

bool run_reports(run *r) {
    akin_work *work = r->options.work;
    akin_work_leave(work);
    if (work && akin_work_count(work).resumed)
        complain("went on from the shards of an earlier run");
    return !r->settings->work.team || r->settings->work.team->rank == 0;
}

int run_report(run *r) {
    if (!run_reports(r)) return EXIT_RAN;
    /* Last of all, so that each assignment's texts lose the names of every other too. */
    for (size_t i = 0; r->key.key && i <= r->earlier->len; i++)
        akin_key_mask(r->key.key, (akin_collection *)akin_result_collection(result_at(r, i)),
                      &r->options);
    if (!key_write(&r->key) || !run_write_page(r) || !output_begin(&r->output)) return EXIT_ERROR;
    bool tripped = false;
    for (size_t i = 0; i <= r->earlier->len; i++) {
        akin_error err;
        if (write_result(r, i, &err) && !is_abandoned(r->output.stream))
            return complain("%s", err.message);
        tripped |= trips_a_gate(r->settings, result_at(r, i));
    }
    if (!output_commit(&r->output)) return EXIT_ERROR;
    return tripped ? EXIT_GATE : EXIT_RAN;
}

int run_search(const settings *s, akin_question question, akin_input_role role) {
    g_auto(run) r = {0};
    if (!run_read(&r, s, role, s->operands, s->operand_count)) return EXIT_ERROR;
    r.options.question = question;
    return run_check(&r) ? run_report(&r) : EXIT_ERROR;
}
