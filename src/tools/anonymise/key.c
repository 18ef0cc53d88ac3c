/* The key is a CSV file with a row for each submission. Rows are only ever added. */
#include "tools/anonymise/key.h"

#include "base/error.h"
#include "base/escape.h"
#include "base/stream.h"
#include "input/table.h"
#include "tools/anonymise/names.h"

#include <stdlib.h>
#include <string.h>

enum { STAND_IN, PERSON, FULL_NAME, SUBMISSION, COLUMNS };

static const char *const header[COLUMNS] = {"stand_in", "person", "full_name", "submission"};

/* A spreadsheet may or may not keep the apostrophe that marks a cell as text. */
static char *person_key(bool is_reference, const char *cell) {
    return g_strstrip(g_strconcat(is_reference ? "r" : "s", cell + (*cell == '\''), NULL));
}

static const char *add_row(akin_key *key, const char *const cells[COLUMNS]) {
    GString *row = g_string_new(NULL);
    for (int i = 0; i < COLUMNS; i++) {
        g_autoptr(GString) cell = g_string_new(cells[i]);
        quote_for_csv(cell);
        g_string_append_c(g_string_append(row, cell->str), i + 1 < COLUMNS ? ',' : '\n');
    }
    g_hash_table_add(key->rows, g_string_free(row, FALSE));
    const char *stand_in = g_string_chunk_insert_const(key->strings, cells[STAND_IN]);
    g_hash_table_insert(key->stand_ins, person_key(*stand_in == 'r', cells[PERSON]),
                        (char *)stand_in);
    key->last_number = MAX(key->last_number, strtoul(strchr(stand_in, '-') + 1, NULL, 10));
    return stand_in;
}

const char *key_stand_in(akin_key *key, const char *person, const akin_submission *s) {
    const char *texts[COLUMNS] = {"", person, s->full_name ? s->full_name : "", s->name};
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < COLUMNS; i++) {
        GString *cell = g_string_new(NULL);
        escape_name(cell, texts[i]);
        g_ptr_array_add(cells, g_string_free(cell, FALSE));
    }
    g_autofree char *known_as = person_key(s->is_reference, cells->pdata[PERSON]);
    const char *known = g_hash_table_lookup(key->stand_ins, known_as);
    g_free(cells->pdata[STAND_IN]);
    cells->pdata[STAND_IN] =
        known ? g_strdup(known)
              : g_strdup_printf("%s-%03lu", s->is_reference ? "reference" : "student",
                                key->last_number + 1);
    return add_row(key, (const char *const *)cells->pdata);
}

static akin_status add_rows(akin_key *key, const table *t, const char *path, akin_error *err) {
    for (size_t i = 0; i < t->rows.count; i++) {
        const char *cells[COLUMNS];
        for (int c = 0; c < COLUMNS; c++) cells[c] = table_cell(t, &t->rows.at[i], c);
        if (!i && strcmp(cells[STAND_IN], header[STAND_IN]) == 0) continue;
        if (!i || !g_regex_match_simple("^(student|reference)-[0-9]{1,9}$", cells[STAND_IN], 0, 0))
            return fail(
                err, AKIN_EINVAL,
                "%s is not a key that akin wrote (see its line %zu); give --key another file", path,
                t->rows.at[i].line);
        add_row(key, cells);
    }
    return AKIN_OK;
}

akin_status akin_key_read(akin_key **out, const char *path, akin_error *err) {
    akin_key *key = g_new(akin_key, 1);
    *key = (akin_key){names_new(), names_new(), g_string_chunk_new(1024), 0, names_new()};
    akin_status status = AKIN_OK;
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_auto(table) t = {0};
        status = table_read(&t, path, "stand-ins", err);
        if (!status) status = add_rows(key, &t, path, err);
    }
    if (status) g_clear_pointer(&key, akin_key_free);
    *out = key;
    return status;
}

void akin_key_free(akin_key *key) {
    if (!key) return;
    g_hash_table_unref(key->stand_ins);
    g_hash_table_unref(key->rows);
    g_hash_table_unref(key->names);
    g_string_chunk_free(key->strings);
    g_free(key);
}

akin_status akin_key_write(const akin_key *key, FILE *stream, akin_error *err) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (int i = 0; i < COLUMNS; i++)
        g_string_append_c(g_string_append(out, header[i]), i + 1 < COLUMNS ? ',' : '\n');
    g_autoptr(GList) rows = g_list_sort(g_hash_table_get_keys(key->rows), (GCompareFunc)strcmp);
    for (const GList *row = rows; row; row = row->next) g_string_append(out, row->data);
    return write_string(out, stream, "key", err);
}
