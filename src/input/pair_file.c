#include "input/pair_file.h"

#include <string.h>

char *name_key(const char *name) {
    size_t start = g_str_has_prefix(name, "./") ? 2 : 0, end = strlen(name);
    while (end > start && name[end - 1] == '/') end--;
    g_autofree char *bare = g_strndup(name + start, end - start);
    if (g_str_is_ascii(bare) || !g_utf8_validate(bare, -1, NULL)) return g_steal_pointer(&bare);
    return g_utf8_normalize(bare, -1, G_NORMALIZE_NFC);
}

static void add_row(akin_pair_file *file, const table_row *cells) {
    pair_row row = {.label = table_cell(&file->table, cells, 2), .line = cells->line};
    for (size_t side = 0; side < 2; side++) {
        row.names[side] = table_cell(&file->table, cells, side);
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
    for (size_t i = 0; i < t.rows.count; i++) add_row(file, &t.rows.at[i]);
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
