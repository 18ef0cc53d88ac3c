/* Cuts a collection of files into one of functions. */
#include "base/error.h"
#include "compare/functions/entries.h"
#include "input/labels.h"
#include "input/pair_file.h"
#include "represent/source/errand.h"
#include "shards/paging.h"
#include "syntax/functions.h"

#include <akin/functions.h>
#include <string.h>

/* What a collection takes for each input that it is given. */
enum { BYTES_AN_INPUT = sizeof(akin_input) + 96 };

typedef struct {
    LIST(akin_input) inputs;
    GStringChunk *texts;
    stage *pieces; /* Holds more of them. */
} splitter;

/* The lines of a region, in a form that parses alone. `reader` is NULL if they are known to. */
static GString *piece_of(syntax_reader *reader, const akin_file *file, size_t start, size_t end) {
    const language *lang = language_load(file->language);
    while (start && (file->text[start - 1] == ' ' || file->text[start - 1] == '\t')) start--;
    GString *code = g_string_new_len(file->text + start, (gssize)(end - start));
    const char *opener = start && lang->markup.open ? "<?php " : "";
    g_string_prepend(code, opener);
    if (reader && lang->statements != STATEMENTS_INDENTED &&
        !is_one_function(reader, file->language, code)) {
        g_autoptr(GString) member = g_string_new(code->str);
        g_string_append(g_string_insert(member, (gssize)strlen(opener), "class A { "), "\n}");
        if (is_one_function(reader, file->language, member)) g_string_assign(code, member->str);
    }
    return code;
}

static void add_input(splitter *sp, const char *name, const akin_file *file, const char *text,
                      size_t length) {
    *list_push(&sp->inputs) =
        (akin_input){AKIN_INPUT_SUBMISSION, g_string_chunk_insert(sp->texts, name),
                     file->language->name, .text = text, .length = length};
}

/* One item of a task's summary. Its part has their texts in a row. */
typedef struct {
    uint32_t source, first_line, last_line, length;
} piece;

/* Two functions may share their lines, and then the first stays. */
static bool is_listed(const piece *pieces, size_t count, piece p) {
    for (; count && pieces[count - 1].source == p.source; count--) {
        if (pieces[count - 1].first_line != p.first_line) return false;
        if (pieces[count - 1].last_line == p.last_line) return true;
    }
    return false;
}

/* The parser found it, and it is all of its file or stands at the top level of C. */
static bool parses_alone(const errand *e, const function_entry *f, akin_region r) {
    const source *s = source_at(e->sources, f->where.source);
    return f->logic &&
           (stretch_length(f->where) == s->count || (s->lang->has_macros && r.first_column == 1));
}

static void cut_batch(void *parsed, const errand *e) {
    g_auto(part_reader) parts = {0};
    const function_entry *entries = stage_read(&parts, parsed, e->task, PART_OF_ENTRIES).at;
    syntax_reader *reader = syntax_reader_new();
    LIST(piece) pieces = {0};
    LIST(char) texts = {0};
    for (size_t i = 0; i < task_count(parsed, e->task, PART_OF_ENTRIES); i++) {
        akin_region r = stretch_region(e->sources, entries[i].where);
        piece p = {entries[i].where.source, r.first_line, r.last_line, 0};
        if (is_listed(pieces.at, pieces.count, p)) continue;
        g_autoptr(GString) code =
            piece_of(parses_alone(e, &entries[i], r) ? NULL : reader, r.file, r.start, r.end);
        p.length = code->len;
        *list_push(&pieces) = p;
        list_append(&texts, code->str, code->len);
    }
    syntax_reader_free(reader);
    summarise_list(e->out, &pieces);
    add_list(e->out, &texts);
}

static void add_pieces(splitter *sp, const shelf *from) {
    for (size_t task = 0; task < stage_count(sp->pieces); task++) {
        shard_part listed = stage_summary(sp->pieces, task);
        size_t count = listed.size / sizeof(piece);
        const char *text = count ? stage_map(sp->pieces, task, 0).at : NULL;
        if (!work_reserve(from->options, count * BYTES_AN_INPUT)) return;
        for (const piece *p = listed.at; count--; text += p++->length) {
            const akin_file *file = from->files[p->source];
            g_autofree char *name =
                g_strdup_printf("%s:%u-%u", file->path, p->first_line, p->last_line);
            add_input(sp, name, file, text, p->length);
        }
    }
}

static akin_status add_functions(splitter *sp, const akin_collection *files,
                                 const akin_duplicates_options *wanted, const akin_options *options,
                                 akin_error *err) {
    model m;
    akin_status status = model_open(&m, NULL, err);
    if (status) return status;
    g_auto(shelf) from = {0};
    entries_rules rules = {&m, UNITS_LARGE_ENOUGH, wanted->cache};
    g_autoptr(stage) parsed =
        shelf_read(&from, files, wanted, options) ? entries_read(&(size_t){0}, &from, rules) : NULL;
    model_close(&m);
    errand_plan plan = {"cutting", 0, parsed, cut_batch, &from.batches, 4 * from.batch_bytes};
    if (parsed) sp->pieces = errands_run(&plan, &from);
    if (sp->pieces) add_pieces(sp, &from);
    return work_status(options, err);
}

/* The byte where a line starts, or one past the end if there is no such line. */
static size_t line_start(const akin_file *file, uint64_t line) {
    const char *at = file->text;
    while (--line && (at = strchr(at, '\n'))) at++;
    return at ? (size_t)(at - file->text) : file->length + 1;
}

/* A name that stands for nothing is left for akin_labels_find, which knows its line. */
static void add_named(splitter *sp, syntax_reader *reader, const akin_collection *files,
                      GHashTable *places, const char *name) {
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
    paging_touch(file->text, file->length);
    if (last != UINT32_MAX && line_start(file, last) >= file->length) return;
    g_autoptr(GString) code = piece_of(reader, file, line_start(file, first),
                                       MIN(line_start(file, last + 1), file->length));
    add_input(sp, name, file, g_string_chunk_insert_len(sp->texts, code->str, (gssize)code->len),
              code->len);
}

static void add_all_named(splitter *sp, const akin_collection *files, const akin_pair_file *named) {
    g_autoptr(GHashTable) places = index_names(files);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    syntax_reader *reader = syntax_reader_new();
    for (size_t i = 0; i < 2 * named->rows.count; i++) {
        char *name = name_key(named->rows.at[i / 2].names[i % 2]);
        if (g_hash_table_add(seen, name)) add_named(sp, reader, files, places, name);
    }
    syntax_reader_free(reader);
}

akin_status akin_collection_functions(akin_collection **out, const akin_collection *files,
                                      const akin_duplicates_options *wanted,
                                      const akin_options *options, akin_error *err) {
    *out = NULL;
    splitter sp = {.texts = g_string_chunk_new(1 << 16)};
    const akin_pair_file *named = options ? options->named : NULL;
    akin_status status = AKIN_OK;
    if (named) {
        add_all_named(&sp, files, named);
    } else {
        status = add_functions(&sp, files, wanted ? wanted : &(akin_duplicates_options){0}, options,
                               err);
    }
    if (!status && !sp.inputs.count)
        status = fail(err, AKIN_EEMPTY, "nothing to compare: %s",
                      named ? "no name in the file of pairs is a PATH:FIRST-LAST that exists"
                            : "found no functions that are large enough");
    if (!status) status = akin_collection_read(out, sp.inputs.at, sp.inputs.count, options, err);
    if (sp.pieces) work_release(options, sp.inputs.count * BYTES_AN_INPUT);
    stage_free(sp.pieces);
    g_string_chunk_free(sp.texts);
    g_free(sp.inputs.at);
    return status;
}
