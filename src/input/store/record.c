#include "input/store/record.h"

#include "base/label.h"
#include "base/list.h"
#include "syntax/languages.h"

#include <stdlib.h>
#include <string.h>

/* In the order of the table's columns, from `name` on. */
static const size_t TEXTS[] = {
    offsetof(record, about.name),      offsetof(record, about.path),
    offsetof(record, about.student),   offsetof(record, about.full_name),
    offsetof(record, about.label),     offsetof(record, about.time),
    offsetof(record, about.problem),   offsetof(record, snippet.title),
    offsetof(record, snippet.text),    offsetof(record, snippet.tags),
    offsetof(record, snippet.url),     offsetof(record, snippet.author),
    offsetof(record, snippet.licence), offsetof(record, student_id),
    offsetof(record, download),
};

enum { TEXT_COUNT = G_N_ELEMENTS(TEXTS), FIRST_TEXT_COLUMN = 4 };

static const char **text_at(const record *r, size_t index) {
    return (const char **)((const char *)r + TEXTS[index]);
}

char *place_of(const char *path, const char *member) {
    g_autofree char *real = realpath(path, NULL);
    if (!real) real = g_canonicalize_filename(path, NULL);
    return g_strconcat(real, member ? "#" : NULL, member, NULL);
}

static uint64_t add_text(uint64_t digest, const char *text) {
    return XXH3_64bits_withSeed(text ? text : "", text ? strlen(text) + 1 : 0, digest);
}

uint64_t record_digest(const record *r) {
    uint64_t digest = r->snippet.is_snippet;
    for (size_t i = 0; i < TEXT_COUNT; i++) digest = add_text(digest, *text_at(r, i));
    for (const akin_file *f = r->about.files; f < r->about.files + r->about.file_count; f++) {
        const char *texts[] = {f->path, f->own_path, f->language->name, f->sha256, f->text};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) digest = add_text(digest, texts[i]);
        if (f->cell_count)
            digest = XXH3_64bits_withSeed(f->cells, f->cell_count * sizeof *f->cells, digest);
    }
    return digest;
}

void record_insert(store *s, const record *r, uint64_t digest) {
    sql_value values[5 + TEXT_COUNT] = {SQL_TEXT(r->place), SQL_INT(digest),
                                        SQL_INT(r->snippet.is_snippet)};
    for (size_t i = 0; i < TEXT_COUNT; i++) values[3 + i] = SQL_TEXT(*text_at(r, i));
    values[3 + TEXT_COUNT] = SQL_INT(r->root_length);
    values[4 + TEXT_COUNT] = SQL_INT(r->wrapper_length);
    store_do(s, "INSERT INTO submissions VALUES(NULL,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
             values);
    int64_t id = sqlite3_last_insert_rowid(s->db);
    for (size_t i = 0; i < r->about.file_count; i++) {
        const akin_file *f = &r->about.files[i];
        store_do(s, "INSERT INTO files VALUES(NULL,?,?,?,?,?,?,?,?)",
                 WITH(SQL_INT(id), SQL_TEXT(r->file_places[i]), SQL_TEXT(f->path),
                      SQL_INT(strlen(f->own_path)), SQL_TEXT(f->language->name),
                      SQL_TEXT(f->sha256), SQL_BLOB(f->cells, f->cell_count * sizeof *f->cells),
                      SQL_TEXT(f->text)));
    }
}

bool file_from_row(akin_file *out, store *s, sqlite3_stmt *row, int first_column) {
    const char *language = column_text(row, first_column);
    *out = (akin_file){.path = "", .own_path = "", .text = column_text(row, first_column + 1)};
    out->length = sqlite3_column_bytes(row, first_column + 1);
    if (!language || !out->text || !g_utf8_validate_len(out->text, out->length, NULL) ||
        strchr(out->text, '\r'))
        store_fail_as_damaged(s);
    else if (!(out->language = language_named(language)))
        store_fail(s, AKIN_EINVAL, "the index %s is damaged, or has a language of a newer akin's",
                   s->path);
    return !s->status;
}

/* A copy that `kept` owns. */
static void *keep_column(GPtrArray *kept, sqlite3_stmt *row, int column) {
    const char *bytes = column_text(row, column);
    void *copy = g_memdup2(bytes, (size_t)sqlite3_column_bytes(row, column) + 1);
    g_ptr_array_add(kept, copy);
    return copy;
}

static void load_files(record *r, GPtrArray *kept, store *s, int64_t id) {
    LIST(akin_file) files = {0};
    LIST(const char *) places = {0};
    sqlite3_stmt *row = store_query(s,
                                    "SELECT language, code, place, path, own_length, sha256, cells"
                                    " FROM files WHERE submission = ? ORDER BY id",
                                    WITH(SQL_INT(id)));
    for (akin_file f; store_step(s, row) && file_from_row(&f, s, row, 0);) {
        const char *place = keep_column(kept, row, 2);
        size_t own_length = sqlite3_column_int64(row, 4);
        f.text = keep_column(kept, row, 1);
        f.path = keep_column(kept, row, 3);
        f.sha256 = keep_column(kept, row, 5);
        f.cells = keep_column(kept, row, 6);
        f.cell_count = sqlite3_column_bytes(row, 6) / sizeof *f.cells;
        if (!place || !f.path || own_length > strlen(f.path)) {
            store_fail_as_damaged(s);
            break;
        }
        f.own_path = f.path + strlen(f.path) - own_length;
        *list_push(&files) = f;
        *list_push(&places) = place;
    }
    g_ptr_array_add(kept, files.at);
    g_ptr_array_add(kept, places.at);
    r->about.files = files.at;
    r->about.file_count = files.count;
    r->file_places = places.at;
}

void records_visit(store *s, void (*visit)(const record *, void *context), void *context) {
    sqlite3_stmt *row = store_query(s, "SELECT * FROM submissions ORDER BY id DESC", NULL);
    while (store_step(s, row)) {
        g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
        record r = {.place = column_text(row, 1), .snippet.is_snippet = sqlite3_column_int(row, 3)};
        for (int i = 0; i < TEXT_COUNT; i++)
            *text_at(&r, i) = column_text(row, FIRST_TEXT_COLUMN + i);
        r.root_length = sqlite3_column_int64(row, FIRST_TEXT_COLUMN + TEXT_COUNT);
        r.wrapper_length = sqlite3_column_int64(row, FIRST_TEXT_COLUMN + TEXT_COUNT + 1);
        load_files(&r, kept, s, sqlite3_column_int64(row, 0));
        if (!r.about.name || !r.about.file_count ||
            MAX(r.root_length, r.wrapper_length) > strlen(r.about.files->path) ||
            record_digest(&r) != (uint64_t)sqlite3_column_int64(row, 2))
            store_fail_as_damaged(s);
        if (!s->status && visit) visit(&r, context);
    }
}
