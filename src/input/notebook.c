#include "input/notebook.h"

#include "input/decode.h"
#include "input/names.h"
#include "input/shallow.h"

#include <jansson.h>
#include <string.h>

bool is_notebook(const GString *text) {
    return text->str[strspn(text->str, " \t\n")] == '{' && strstr(text->str, "\"cell_type\"") &&
           strstr(text->str, "\"nbformat\"");
}

static const char *string_in(const json_t *object, const char *outer, const char *inner) {
    const char *text = json_string_value(json_object_get(json_object_get(object, outer), inner));
    return text && *text ? text : NULL;
}

static const char *language_word(const json_t *notebook) {
    const json_t *metadata = json_object_get(notebook, "metadata");
    const char *word = string_in(metadata, "language_info", "name");
    if (!word) word = string_in(metadata, "kernelspec", "language");
    if (!word) word = string_in(notebook, "metadata", "language");
    if (word) return word;
    const char *kernel = string_in(metadata, "kernelspec", "name");
    if (g_strcmp0(kernel, "ir") == 0) return "r";
    return kernel && language_of_version(kernel) ? kernel : "python";
}

/* A cell's source is a string, or a list of them. */
static GString *source_of(const json_t *cell) {
    const json_t *parts = json_object_get(cell, "source");
    if (!parts) parts = json_object_get(cell, "input");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < MAX(json_array_size(parts), 1); i++) {
        const json_t *part = json_is_array(parts) ? json_array_get(parts, i) : parts;
        if (json_is_string(part))
            g_string_append_len(text, json_string_value(part), (gssize)json_string_length(part));
    }
    return text;
}

static bool starts_with_word(const char *text, const char *const *words) {
    for (; *words; words++)
        if (g_str_has_prefix(text, *words) && strchr(" \n", text[strlen(*words)])) return true;
    return false;
}

/* Where the code of a line starts, past its indent and any magic; `end` if it has none. */
static const char *past_magic(const char *at, const char *end, bool is_python) {
    static const char *const timers[] = {"%time", "%timeit", "%prun", NULL};
    if (starts_with_word(at, timers)) {
        at += strcspn(at, " \n");
        return at + strspn(at, " ");
    }
    bool is_magic = *at == '%' && (at[1] == '%' || g_ascii_isalpha(at[1]));
    bool is_shell = is_python && (*at == '?' || (*at == '!' && at[1] != '='));
    return is_magic || is_shell ? end : at;
}

/* Magics leave empty lines, so that the others keep their numbers. Returns the number of lines. */
static uint32_t append_cell(GString *out, const GString *code, const akin_language *language) {
    static const char *const not_code[] = {"%%bash",     "%%sh",    "%%html", "%%HTML",
                                           "%%markdown", "%%latex", "%%svg",  NULL};
    bool is_python = g_str_equal(language->name, "python");
    bool is_foreign = is_python && starts_with_word(code->str + strspn(code->str, "\n"), not_code);
    uint32_t lines = 0;
    for (const char *at = code->str, *end; at < code->str + code->len; at = end + 1, lines++) {
        end = at + strcspn(at, "\n");
        size_t indent = strspn(at, " \t");
        const char *start = is_foreign ? end : past_magic(at + indent, end, is_python);
        if (start < end)
            g_string_append_len(g_string_append_len(out, at, (gssize)indent), start, end - start);
        g_string_append_c(out, '\n');
    }
    return lines;
}

static void append_cells(draft_file *file, const json_t *cells) {
    uint32_t line = 1;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        if (g_strcmp0(json_string_value(json_object_get(cell, "cell_type")), "code") != 0) continue;
        g_autoptr(GString) code = source_of(cell);
        if (decode_text(code)) continue;
        akin_cell_line start = {(uint32_t)i + 1, line};
        g_array_append_val(file->cells, start);
        line += append_cell(file->text, code, file->language);
    }
}

static const char *convert(draft *d, draft_file *file, const json_t *notebook, bool sets_language) {
    const json_t *sheet = json_array_get(json_object_get(notebook, "worksheets"), 0);
    const json_t *cells = json_object_get(sheet ? sheet : notebook, "cells");
    if (!json_is_array(cells)) return "not a notebook: it has no cells";
    const char *word = language_word(notebook);
    if (sets_language && !(file->language = language_of_version(word)))
        return draft_printf(d, UNKNOWN_REASON " \"%.40s\"", word);
    g_string_free(file->text, TRUE);
    file->text = g_string_new(NULL);
    file->cells = g_array_new(FALSE, FALSE, sizeof(akin_cell_line));
    append_cells(file, cells);
    if (file->text->len > FILE_LIMIT) return FILE_LIMIT_REASON;
    return file->text->str[strspn(file->text->str, "\n")] ? NULL : EMPTY_REASON;
}

/* Python writes these in outputs, though JSON has no such numbers. */
static void blank_non_finite(char *at) {
    for (bool is_quoted = false; *at; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && (strncmp(at, "NaN", 3) == 0 || strncmp(at, "Infinity", 8) == 0)) {
            memset(at, ' ', *at == 'N' ? strlen("NaN") : strlen("Infinity"));
            *at = '0';
        }
    }
}

const char *notebook_convert(draft *d, draft_file *file, bool sets_language) {
    enum { DEEPEST_SOURCE = 6 }; /* Deeper lie such things as the points of a plot. */
    if (blank_deep_values(file->text->str, DEEPEST_SOURCE) > VALUE_LIMIT) return VALUE_LIMIT_REASON;
    blank_non_finite(file->text->str);
    json_error_t error;
    json_t *notebook = json_loadb(file->text->str, file->text->len,
                                  JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    if (!notebook)
        return draft_printf(d, "a damaged notebook: line %d: %s", error.line, error.text);
    const char *problem = convert(d, file, notebook, sets_language);
    json_decref(notebook);
    return problem;
}
