#include "input/pair_file.h"

#include <string.h>

char *name_key(const char *name) {
    size_t start = g_str_has_prefix(name, "./") ? 2 : 0, end = strlen(name);
    while (end > start && name[end - 1] == '/') end--;
    g_autofree char *bare = g_strndup(name + start, end - start);
    if (g_str_is_ascii(bare) || !g_utf8_validate(bare, -1, NULL)) return g_steal_pointer(&bare);
    return g_utf8_normalize(bare, -1, G_NORMALIZE_NFC);
}

typedef struct {
    size_t names[2], label;
} columns;

static bool is_number(const char *cell) { return !cell[strspn(cell, "0123456789.,eE+-")]; }

static size_t count_filled(const table *t, const table_row *row) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++) count += *table_cell(t, row, i) != '\0';
    return count;
}

/* Columns without a heading are a margin, or the row numbers that pandas and R write. The label may
 * also come before the names, where the third column shows that it holds none. */
static columns find_columns(const table *t) {
    const table_row *top = t->rows.at, *last = top + t->rows.count - 1;
    while (top < last && count_filled(t, top) < 2) top++; /* A title. */
    size_t first = 0;
    while (first + 2 < top->count && !*table_cell(t, top, first)) first++;
    if (count_filled(t, top) < 2 || !*table_cell(t, last, first + 1)) first = 0;
    const char *third = table_cell(t, last, first + 2);
    bool leads = !is_number(third) && table_truth(third) == NO_TRUTH;
    for (const table_row *row = MIN(top + 1, last); leads && row <= last; row++)
        leads = table_truth(table_cell(t, row, first)) != NO_TRUTH;
    return (columns){{first + leads, first + leads + 1}, leads ? first : first + 2};
}

static void add_row(akin_pair_file *file, const table_row *cells, columns in) {
    pair_row row = {.label = table_cell(&file->table, cells, in.label), .line = cells->line};
    for (size_t side = 0; side < 2; side++) {
        row.names[side] = table_cell(&file->table, cells, in.names[side]);
        g_hash_table_add(file->keys, name_key(row.names[side]));
    }
    if (*row.names[0] || *row.names[1] || *row.label) *list_push(&file->rows) = row;
}

akin_status akin_pair_file_read(akin_pair_file **out, const char *path, akin_error *err) {
    *out = NULL;
    table t;
    akin_status status = table_read(&t, path, "pairs", err);
    if (status) return status;
    akin_pair_file *file = *out = g_new0(akin_pair_file, 1);
    file->path = g_strdup(path);
    file->table = t;
    file->keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    columns in = t.rows.count ? find_columns(&t) : (columns){0};
    for (size_t i = 0; i < t.rows.count; i++) add_row(file, &t.rows.at[i], in);
    return AKIN_OK;
}

void akin_pair_file_free(akin_pair_file *file) {
    if (!file) return;
    g_free(file->path);
    g_free(file->rows.at);
    table_clear(&file->table);
    g_hash_table_unref(file->keys);
    g_free(file);
}

bool pair_file_names(const akin_pair_file *file, const char *name) {
    g_autofree char *key = name_key(name);
    return g_hash_table_contains(file->keys, key);
}
