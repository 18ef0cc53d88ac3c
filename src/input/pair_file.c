#include "input/pair_file.h"

#include "base/error.h"
#include "input/decode.h"

#include <errno.h>
#include <string.h>

/* Returns 0 or an error number. The file may be a pipe. */
static int read_all(GString *text, const char *path) {
    FILE *stream = fopen(path, "re");
    if (!stream) return errno;
    char block[1 << 14];
    for (size_t got; (got = fread(block, 1, sizeof block, stream));)
        g_string_append_len(text, block, (gssize)got);
    int error_number = ferror(stream) ? errno : 0;
    fclose(stream);
    return error_number;
}

/* The one that most lines hold. A tie goes to that which is least likely to be part of a name. */
static char find_separator(char *const *lines) {
    char best = '\t';
    size_t most = 0;
    for (const char *separator = "\t;,"; *separator; separator++) {
        size_t count = 0;
        for (char *const *line = lines; *line; line++) count += strchr(*line, *separator) != NULL;
        if (count > most) best = *separator;
        most = MAX(most, count);
    }
    return best;
}

/* Steps past a cell, which may be quoted as in CSV, and returns its text without padding. */
static char *take_cell(const char **at, char separator) {
    GString *cell = g_string_new(NULL);
    const char *c = *at + strspn(*at, " ");
    bool quoted = *c == '"';
    for (c += quoted; *c && (quoted || *c != separator); c++) {
        if (quoted && *c == '"' && c[1] != '"') {
            quoted = false;
        } else {
            c += quoted && *c == '"';
            g_string_append_c(cell, *c);
        }
    }
    *at = *c ? c + 1 : c;
    return g_strstrip(g_string_free(cell, FALSE));
}

char *name_key(const char *name) {
    size_t start = g_str_has_prefix(name, "./") ? 2 : 0, end = strlen(name);
    while (end > start && name[end - 1] == '/') end--;
    g_autofree char *bare = g_strndup(name + start, end - start);
    if (g_str_is_ascii(bare) || !g_utf8_validate(bare, -1, NULL)) return g_steal_pointer(&bare);
    return g_utf8_normalize(bare, -1, G_NORMALIZE_NFC);
}

static const char *keep_cell(akin_pair_file *file, const char **at, char separator) {
    g_autofree char *cell = take_cell(at, separator);
    return g_string_chunk_insert_const(file->cells, cell);
}

static void add_row(akin_pair_file *file, const char *at, char separator, size_t line) {
    pair_row row = {.line = line};
    for (size_t side = 0; side < 2; side++) {
        row.names[side] = keep_cell(file, &at, separator);
        g_hash_table_add(file->keys, name_key(row.names[side]));
    }
    row.label = keep_cell(file, &at, separator);
    if (*row.names[0] || *row.names[1] || *row.label) *list_push(&file->rows) = row;
}

/* g_strsplit takes quadratic time under AddressSanitizer. */
static GPtrArray *cut_into_lines(GString *text) {
    GPtrArray *lines = g_ptr_array_new();
    for (char *at = text->str, *end = at + text->len; at < end; at += strlen(at) + 1) {
        char *line_end = memchr(at, '\n', end - at);
        if (line_end) *line_end = '\0';
        g_ptr_array_add(lines, at);
    }
    g_ptr_array_add(lines, NULL);
    return lines;
}

akin_status akin_pair_file_read(akin_pair_file **out, const char *path, akin_error *err) {
    *out = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    int error_number = read_all(text, path);
    if (error_number)
        return fail(err, AKIN_EIO, "cannot read %s: %s", path, g_strerror(error_number));
    const char *problem = decode_text(text);
    if (problem) return fail(err, AKIN_EINVAL, "%s holds no pairs: %s", path, problem);

    akin_pair_file *file = *out = g_new0(akin_pair_file, 1);
    file->path = g_strdup(path);
    file->cells = g_string_chunk_new(1 << 14);
    file->keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) lines = cut_into_lines(text);
    char separator = find_separator((char **)lines->pdata);
    for (size_t i = 0; lines->pdata[i]; i++) add_row(file, lines->pdata[i], separator, i + 1);
    return AKIN_OK;
}

void akin_pair_file_free(akin_pair_file *file) {
    if (!file) return;
    g_free(file->path);
    g_free(file->rows.at);
    g_string_chunk_free(file->cells);
    g_hash_table_unref(file->keys);
    g_free(file);
}

bool pair_file_names(const akin_pair_file *file, const char *name) {
    g_autofree char *key = name_key(name);
    return g_hash_table_contains(file->keys, key);
}
