/* The verbs that ask an index. */
#include "run.h"
#include "verbs.h"

#include <akin/functions.h>
#include <stdlib.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_index, akin_index_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_hits, akin_hits_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_description, akin_description_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_collection, akin_collection_free)

static bool open_index(akin_index **out, run *r, const char *path) {
    akin_error err;
    return run_succeeded(r, akin_index_open(out, path, &r->options, &err), &err) &&
           output_begin(&r->output);
}

static bool load_code(run *r, char *const *paths, size_t count) {
    if (!run_load(r, AKIN_INPUT_FILES, paths, count)) return false;
    akin_notices_write(r->collection, NULL, stderr);
    const akin_submission *all = akin_collection_submissions(r->collection, &count);
    for (size_t i = 0; i < count; i++)
        if (all[i].file_count) return true;
    complain("there is no code to look for in %s", *paths);
    return false;
}

static int finish(run *r) { return output_commit(&r->output) ? EXIT_RAN : EXIT_ERROR; }

static bool ask(run *r, akin_index *index, akin_query query, const char *name) {
    query.language = r->settings->index.language;
    query.exact = r->settings->index.exact;
    query.top = r->options.top;
    akin_error err;
    g_autoptr(akin_hits) hits = NULL;
    if (!run_succeeded(r, akin_index_search(&hits, index, &query, &r->options, &err), &err))
        return false;
    akin_hits_write(hits, name, r->output.stream, r->settings->format);
    return true;
}

/* As TSV, a sentence goes by its line's number. */
static bool ask_sentences(run *r, akin_index *index, const char *const *lines) {
    for (size_t i = 0; lines[i]; i++) {
        if (!lines[i][strspn(lines[i], " \t")]) continue;
        g_autofree char *number = g_strdup_printf("%zu", i + 1);
        const char *name = r->settings->format == AKIN_FORMAT_TSV ? number : lines[i];
        if (!ask(r, index, (akin_query){.text = lines[i]}, name)) return false;
    }
    return true;
}

static bool ask_file_of_sentences(run *r, akin_index *index, const char *path) {
    char **lines;
    akin_error err;
    bool done = run_succeeded(r, akin_sentences_read(&lines, path, &err), &err) &&
                ask_sentences(r, index, (const char *const *)lines);
    akin_sentences_free(lines);
    return done;
}

static bool ask_snippets(run *r, akin_index *index) {
    size_t count;
    const akin_submission *all = akin_collection_submissions(r->collection, &count);
    for (size_t i = 0; i < count; i++)
        if (all[i].file_count && !ask(r, index, (akin_query){.code = &all[i]}, all[i].name))
            return false;
    return true;
}

int search_verb(const settings *s) {
    const index_settings *asked = &s->index;
    if (s->operand_count != 1 || !!asked->text + !!asked->code + !!asked->queries != 1)
        return complain("name an index and one of --text, --code and --queries, as in `akin search "
                        "code.akin --text \"read a file\"`");
    g_auto(run) r = {0};
    g_autoptr(akin_index) index = NULL;
    if (!run_open(&r, s) || (asked->code && !load_code(&r, (char *const *)&asked->code, 1)) ||
        !open_index(&index, &r, s->operands[0]))
        return EXIT_ERROR;
    bool done = asked->code   ? ask_snippets(&r, index)
                : asked->text ? ask_sentences(&r, index, (const char *[]){asked->text, NULL})
                              : ask_file_of_sentences(&r, index, asked->queries);
    return done ? finish(&r) : EXIT_ERROR;
}

static bool describe(run *r, akin_index *index, const akin_submission *code) {
    akin_error err;
    g_autoptr(akin_description) found = NULL;
    if (!run_succeeded(r, akin_index_describe(&found, index, code, &r->options, &err), &err))
        return false;
    akin_description_write(found, code->name, r->output.stream, r->settings->format);
    return true;
}

/* For functions of one file, which are named PATH:FIRST-LAST. */
static int by_line(const void *a, const void *b) {
    const char *x = strrchr(((const akin_submission *)a)->name, ':');
    const char *y = strrchr(((const akin_submission *)b)->name, ':');
    guint64 first = g_ascii_strtoull(x + 1, NULL, 10), second = g_ascii_strtoull(y + 1, NULL, 10);
    return first != second ? (first > second) - (first < second) : strcmp(x, y);
}

/* A file with several functions does several things. */
int describe_verb(const settings *s) {
    if (s->operand_count != 1 || !s->index.path)
        return complain(
            "name a file and an index, as in `akin describe sort.py --index code.akin`");
    g_auto(run) r = {0};
    g_autoptr(akin_index) index = NULL;
    if (!run_open(&r, s) || !load_code(&r, s->operands, 1) ||
        !open_index(&index, &r, s->index.path))
        return EXIT_ERROR;
    size_t count, function_count = 0;
    const akin_submission *all = akin_collection_submissions(r.collection, &count), *each = NULL;
    g_autoptr(akin_collection) functions = NULL;
    akin_duplicates_options small = {.least_tokens = 1, .least_lines = 1};
    if (count == 1 &&
        !akin_collection_functions(&functions, r.collection, &small, &r.options, NULL))
        each = akin_collection_submissions(functions, &function_count);
    g_autofree akin_submission *in_order = g_memdup2(each, function_count * sizeof *each);
    if (function_count > 1) {
        qsort(in_order, function_count, sizeof *in_order, by_line);
        all = in_order;
        count = function_count;
    }
    for (size_t i = 0; i < count; i++)
        if (all[i].file_count && !describe(&r, index, &all[i])) return EXIT_ERROR;
    return finish(&r);
}
