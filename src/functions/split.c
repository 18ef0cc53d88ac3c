/* Cuts a collection of files into one of functions. */
#include "base/error.h"
#include "functions/catalogue.h"
#include "input/labels.h"
#include "input/pair_file.h"
#include "syntax/functions.h"

#include <akin/functions.h>
#include <string.h>

typedef struct {
    LIST(akin_input) inputs;
    GStringChunk *texts;
    GHashTable *names; /* Two functions may share their lines. */
    syntax_reader *reader;
} splitter;

/* The lines of a region, in a form that parses alone. */
static void add_piece(splitter *sp, const char *name, const akin_file *file, size_t start,
                      size_t end) {
    char *kept_name = g_string_chunk_insert(sp->texts, name);
    if (!g_hash_table_add(sp->names, kept_name)) return;
    const language *lang = language_load(file->language);
    while (start && (file->text[start - 1] == ' ' || file->text[start - 1] == '\t')) start--;
    g_autoptr(GString) code = g_string_new_len(file->text + start, (gssize)(end - start));
    const char *opener = start && lang->markup.open ? "<?php " : "";
    g_string_prepend(code, opener);
    if (lang->statements != STATEMENTS_INDENTED &&
        !is_one_function(sp->reader, file->language, code)) {
        g_autoptr(GString) member = g_string_new(code->str);
        g_string_append(g_string_insert(member, (gssize)strlen(opener), "class A { "), "\n}");
        if (is_one_function(sp->reader, file->language, member)) g_string_assign(code, member->str);
    }
    *list_push(&sp->inputs) =
        (akin_input){AKIN_INPUT_SUBMISSION, kept_name, file->language->name,
                     .text = g_string_chunk_insert_len(sp->texts, code->str, (gssize)code->len),
                     .length = code->len};
}

static akin_status add_functions(splitter *sp, const akin_collection *files,
                                 const akin_duplicates_options *wanted, const akin_options *options,
                                 akin_error *err) {
    model m;
    akin_status status = model_open(&m, NULL, err);
    if (status) return status;
    source_set sources = sources_read(files, wanted, options);
    catalogue c;
    catalogue_read(&c, &sources, &m, UNITS_LARGE_ENOUGH, wanted->cache, options);
    for (size_t i = 0; i < c.functions.count; i++) {
        akin_region r = stretch_region(&sources, c.functions.at[i].where);
        g_autofree char *name =
            g_strdup_printf("%s:%u-%u", r.file->path, r.first_line, r.last_line);
        add_piece(sp, name, r.file, r.start, r.end);
    }
    catalogue_clear(&c);
    sources_free(&sources);
    model_close(&m);
    return AKIN_OK;
}

/* The byte where a line starts, or one past the end if there is no such line. */
static size_t line_start(const akin_file *file, uint64_t line) {
    const char *at = file->text;
    while (--line && (at = strchr(at, '\n'))) at++;
    return at ? (size_t)(at - file->text) : file->length + 1;
}

/* A name that stands for nothing is left for akin_labels_find, which knows its line. */
static void add_named(splitter *sp, const akin_collection *files, GHashTable *places,
                      const char *name) {
    g_autofree char *path = g_strdup(name);
    char *colon = strrchr(path, ':'), *dash = colon ? strchr(colon, '-') : NULL;
    guint64 first = 1, last = UINT32_MAX;
    if (dash && place_in_index(places, name) < 0) {
        *colon = *dash = '\0';
        if (!g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT32_MAX, &first, NULL) ||
            !g_ascii_string_to_unsigned(dash + 1, 10, first, UINT32_MAX - 1, &last, NULL))
            return;
    }
    size_t count;
    int place = place_in_index(places, path);
    const akin_submission *owner =
        place < 0 ? NULL : &akin_collection_submissions(files, &count)[place];
    if (!owner || owner->file_count != 1) return;
    const akin_file *file = owner->files;
    if (last != UINT32_MAX && line_start(file, last) >= file->length) return;
    add_piece(sp, name, file, line_start(file, first),
              MIN(line_start(file, last + 1), file->length));
}

akin_status akin_collection_functions(akin_collection **out, const akin_collection *files,
                                      const akin_duplicates_options *wanted,
                                      const akin_options *options, akin_error *err) {
    *out = NULL;
    splitter sp = {.texts = g_string_chunk_new(1 << 16),
                   .names = g_hash_table_new(g_str_hash, g_str_equal),
                   .reader = syntax_reader_new()};
    const akin_pair_file *named = options ? options->named : NULL;
    akin_status status = AKIN_OK;
    if (named) {
        g_autoptr(GHashTable) places = index_names(files);
        for (size_t i = 0; i < 2 * named->rows.count; i++) {
            g_autofree char *name = name_key(named->rows.at[i / 2].names[i % 2]);
            if (!g_hash_table_contains(sp.names, name)) add_named(&sp, files, places, name);
        }
    } else {
        status = add_functions(&sp, files, wanted ? wanted : &(akin_duplicates_options){0}, options,
                               err);
    }
    if (!status && !sp.inputs.count)
        status = fail(err, AKIN_EEMPTY, "nothing to compare: %s",
                      named ? "no name in the file of pairs is a PATH:FIRST-LAST that exists"
                            : "found no functions that are large enough");
    if (!status) status = akin_collection_read(out, sp.inputs.at, sp.inputs.count, options, err);
    syntax_reader_free(sp.reader);
    g_hash_table_unref(sp.names);
    g_string_chunk_free(sp.texts);
    g_free(sp.inputs.at);
    return status;
}
