/* An index, and then one of the verbs that read it. A sound one is damaged in one of three ways:
 *
 *   bytes   as put_edited says
 *   cells   each line is "TABLE COLUMN ROW VALUE", with a whole number, a text or nothing as value
 *   record  a submission is added, with the right digest; its fields are parted by "|" */
#include "support.h"

#include "input/store/record.h"
#include "syntax/languages.h"

#include <akin/index.h>

static const akin_input SOURCES[] = {{.path = FIXTURE("tests/index/Posts.xml")},
                                     {.path = FIXTURE("examples/ports/python")}};

/* With small pages, so that few edits fall on empty space. */
static GBytes *sound_index(void) {
    static GBytes *kept;
    if (kept) return kept;
    const char *path = scratch("sound.akin");
    g_assert(!akin_index_add(&(akin_additions){0}, path, SOURCES, 2, NULL, &one_thread, NULL));
    sqlite3 *db;
    sqlite3_open(path, &db);
    g_assert(!sqlite3_exec(db, "PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM", NULL,
                           NULL, NULL));
    sqlite3_close(db);
    return kept = get(path);
}

static void edit_cell(sqlite3 *db, const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", 4);
    if (g_strv_length(words) < 3) return;
    char *sql = sqlite3_mprintf(
        "UPDATE \"%w\" SET \"%w\" = ? WHERE rowid = (SELECT rowid FROM \"%w\" LIMIT 1 OFFSET %d)",
        words[0], words[1], words[0], *words[2] % 8);
    sqlite3_stmt *update = NULL;
    if (sqlite3_prepare_v2(db, sql, -1, &update, NULL) == SQLITE_OK) {
        gint64 number;
        if (words[3] && g_ascii_string_to_signed(words[3], 10, INT64_MIN, INT64_MAX, &number, NULL))
            sqlite3_bind_int64(update, 1, number);
        else
            sqlite3_bind_text(update, 1, words[3], -1, SQLITE_STATIC);
        sqlite3_step(update);
    }
    sqlite3_finalize(update);
    sqlite3_free(sql);
}

static void add_record(store *s, const char *text) {
    enum { NAME, PATH, LANGUAGE, CELLS, CODE, OPTIONAL, FIELDS = OPTIONAL + 15 };
    g_auto(GStrv) given = g_strsplit(text, "|", FIELDS);
    const char *f[FIELDS] = {0};
    for (size_t i = 0; given[i]; i++) f[i] = i < OPTIONAL || *given[i] ? given[i] : NULL;
    if (!f[CODE] || !language_named(f[LANGUAGE])) return;
    g_autofree akin_cell_line *cells = (akin_cell_line *)g_strdup(f[CELLS]);
    akin_file file = {
        f[PATH], language_named(f[LANGUAGE]),      f[CODE], strlen(f[CODE]), f[PATH] + !!*f[PATH],
        cells,   strlen(f[CELLS]) / sizeof *cells, NULL};
    const char **o = f + OPTIONAL;
    record r = {{f[NAME], &file, 1, NULL, o[0], o[1], o[2], o[3], o[4], o[5], false},
                {o[6] != NULL, o[7], o[8], o[9], o[10], o[11], o[12]},
                "place",
                &f[PATH],
                o[13],
                o[14],
                0,
                0};
    record_insert(s, &r, record_digest(&r));
    store_do(s, "DELETE FROM derivation", NULL);
}

static void ask(const char *path, size_t choice, akin_error *err) {
    akin_index *index;
    if (!succeeded(akin_index_open(&index, path, &one_thread, err), err)) return;
    akin_format format = choice % 2 ? AKIN_FORMAT_JSON : AKIN_FORMAT_TABLE;
    akin_hits *hits;
    if (succeeded(akin_index_search(&hits, index, &(akin_query){.text = "the larger prime number"},
                                    &one_thread, err),
                  err))
        akin_hits_write(hits, "asked", nowhere(), format);
    akin_hits_free(hits);
    akin_description *description;
    const akin_submission *code = akin_collection_submissions(samples(), &(size_t){0});
    if (succeeded(akin_index_describe(&description, index, code,
                                      &(akin_options){.has_threshold = true}, err),
                  err))
        akin_description_write(description, "asked", nowhere(), format);
    akin_description_free(description);
    akin_index_close(index);
}

static void use_index(const char *path, size_t choice) {
    enum { ASK, INFO, COLLECT, ADD, REMOVE, USES };
    size_t use = choice % USES;
    choice /= USES;
    akin_error err = {0};
    if (use == ASK) {
        ask(path, choice, &err);
    } else if (use == INFO) {
        succeeded(akin_index_info_write(path, nowhere(), choice % (AKIN_FORMAT_JSON + 1), &err),
                  &err);
    } else if (use == COLLECT) {
        g_autoptr(akin_collection) collection =
            READ({choice % 2 ? AKIN_INPUT_FILES : AKIN_INPUT_SUBMISSIONS, .path = path});
        use_collection(collection, choice / 2);
    } else if (use == ADD) {
        akin_input more = {.path = FIXTURE("examples/ports/go/dates.go")};
        succeeded(akin_index_add(&(akin_additions){0}, path, &more, 1, NULL, &one_thread, &err),
                  &err);
    } else {
        const char *names[] = {FIXTURE("examples/ports/python"), NULL};
        succeeded(akin_index_remove(&(size_t){0}, path, names, &err), &err);
    }
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    bool is_raw = g_str_equal(kind, "bytes"), is_record = g_str_equal(kind, "record");
    if (!is_raw && !is_record && !g_str_equal(kind, "cells")) return false;
    g_mkdir_with_parents(scratch("index"), 0700);
    const char *path =
        put_edited(scratch("index/fuzzed.akin"), sound_index(), bytes, is_raw ? length : 0);
    if (!is_raw) {
        g_autofree char *text = g_strndup(bytes, length);
        g_auto(GStrv) lines = g_strsplit(text, "\n", 8);
        store s;
        store_open(&s, path, false);
        store_do(&s, "BEGIN", NULL);
        if (is_record) add_record(&s, text);
        for (char **line = lines; !is_record && *line; line++) edit_cell(s.db, *line);
        store_do(&s, "COMMIT", NULL);
        g_assert(!store_close(&s, NULL));
    }
    use_index(path, length);
    discard(scratch("index"));
    return true;
}

/* One for each column, and one for each page. */
void write_seeds(void) {
    size_t size = g_bytes_get_size(sound_index());
    for (size_t at = 0; at < size; at += 512) {
        uint8_t edit[16] = {(at + 4) & 255, (at + 4) >> 8 & 255, (at + 4) >> 16, 1, 2};
        seed("bytes", edit, 5 + at / 512 % 5);
    }
    store s;
    store_open(&s, scratch("sound.akin"), false);
    sqlite3_stmt *row =
        store_query(&s,
                    "SELECT t.name || ' ' || c.name || ' 0 -1' FROM sqlite_schema t,"
                    " pragma_table_info(t.name) c WHERE t.type = 'table'",
                    NULL);
    while (store_step(&s, row)) seed("cells", column_text(row, 0), sqlite3_column_bytes(row, 0));
    g_assert(!store_close(&s, NULL));
    seed_sections(NULL, FIXTURE("fuzz/seeds/index.txt"));
}
