#include "input/table.h"

#include "base/error.h"
#include "input/limits.h"
#include "input/names.h"
#include "input/text_file.h"

#include <csv.h>
#include <string.h>

static size_t line_length(const char *at, const char *end) {
    const char *line_end = memchr(at, '\n', end - at);
    return (line_end ? line_end + 1 : end) - at;
}

/* The one that most lines hold. A tie goes to that which is least likely to be part of a name. */
static char find_separator(const GString *text) {
    char best = '\t';
    size_t most = 0;
    for (const char *separator = "\t;,"; *separator; separator++) {
        size_t count = 0;
        for (const char *at = text->str, *end = at + text->len; at < end;
             at += line_length(at, end))
            count += memchr(at, *separator, line_length(at, end)) != NULL;
        if (count > most) best = *separator;
        most = MAX(most, count);
    }
    return best;
}

typedef struct {
    table *table;
    table_row row;
    size_t line;
    bool has_text;
} builder;

static void add_cell(void *text, size_t length, void *context) {
    builder *b = context;
    char *cell = g_string_chunk_insert_len(b->table->strings, length ? text : "", (gssize)length);
    /* Text that was pasted from a page is padded with no-break spaces. */
    for (char *at = cell; (at = strstr(at, "\u00A0"));) {
        *at = ' ';
        memmove(at + 1, at + 2, strlen(at + 1));
    }
    *list_push(&b->table->cells) = g_strstrip(cell);
    b->has_text |= *cell != '\0';
    if (!b->row.count++) b->row.line = b->line;
}

static void end_row(G_GNUC_UNUSED int line_end, void *context) {
    builder *b = context;
    if (b->has_text) *list_push(&b->table->rows) = b->row;
    b->row = (table_row){.first = b->table->cells.count};
    b->has_text = false;
}

void table_parse(table *t, const GString *text) {
    *t = (table){.strings = g_string_chunk_new(1 << 14)};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, find_separator(text));
    builder b = {.table = t};
    for (const char *at = text->str, *end = at + text->len; at < end; at += line_length(at, end)) {
        b.line++;
        csv_parse(&parser, at, line_length(at, end), add_cell, end_row, &b);
    }
    csv_fini(&parser, add_cell, end_row, &b);
    csv_free(&parser);
}

akin_status table_read(table *t, const char *path, const char *content, akin_error *err) {
    if (has_extension(path, "xlsx xls ods numbers"))
        return fail(err, AKIN_EINVAL, "%s is a workbook; save the %s as CSV", path, content);
    g_autofree char *text = NULL;
    akin_status status = read_text_file(&text, path, MEGABYTES(1024), err);
    if (!status) table_parse(t, &(GString){.str = text, .len = strlen(text)});
    return status;
}

void table_clear(table *t) {
    g_free(t->rows.at);
    g_free(t->cells.at);
    if (t->strings) g_string_chunk_free(t->strings);
}

int table_truth(const char *cell) {
    static const char *const words[] = {"false falsch onwaar faux falso falskt usann epätosi fałsz "
                                        "nepravda hamis ложь no nein nee non",
                                        "true wahr waar vrai vero verdadero verdadeiro sant sand "
                                        "sann tosi prawda pravda igaz истина yes ja oui"};
    g_autofree char *lower = g_utf8_strdown(cell, -1);
    char *end;
    double number = g_ascii_strtod(g_strdelimit(lower, ",", '.'), &end);
    if (end > lower) return !*end && (number == 0 || number == 1) ? (int)number : NO_TRUTH;
    for (int truth = 0; truth < 2; truth++) {
        g_auto(GStrv) each = g_strsplit(words[truth], " ", -1);
        if (g_strv_contains((const char *const *)each, lower)) return truth;
    }
    return NO_TRUTH;
}

static bool spells(const char *cell, const char *heading) {
    for (; *cell; cell++)
        if (g_ascii_isalpha(*cell) && g_ascii_tolower(*cell) != *heading++) return false;
    return !*heading;
}

size_t table_column(const table *t, const table_row *row, const char *headings) {
    g_auto(GStrv) words = g_strsplit(headings, " ", -1);
    for (char **word = words; *word; word++)
        for (size_t column = 0; column < row->count; column++)
            if (spells(table_cell(t, row, column), *word)) return column;
    return NO_COLUMN;
}

const table_row *table_header(const table *t, const char *headings) {
    for (size_t i = 0; i < t->rows.count; i++)
        if (table_column(t, &t->rows.at[i], headings) != NO_COLUMN) return &t->rows.at[i];
    return NULL;
}
