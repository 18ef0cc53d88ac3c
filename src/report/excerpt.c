#include "report/excerpt.h"

#include "base/escape.h"
#include "shards/paging.h"

#include <string.h>

/* Without a bound on the context, each match in a minified file would print the whole file. */
enum { CONTEXT_CHARACTERS = 60, TAB_COLUMNS = 4 };

void append_cells(GString *out, const akin_file *notebook, uint32_t first, uint32_t last) {
    akin_cell_line from = akin_file_cell(notebook, first), to = akin_file_cell(notebook, last);
    g_string_append_printf(out, "cell %u line %u", from.cell, from.line);
    if (to.cell != from.cell)
        g_string_append_printf(out, " to cell %u line %u", to.cell, to.line);
    else if (last > first)
        g_string_append_printf(out, "-%u", to.line);
}

GArray *excerpt_lines(const akin_region *region) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(excerpt_line));
    paging_touch(region->file->text, region->file->length);
    const char *text = region->file->text, *at = text + region->start, *end = text + region->end;
    for (uint32_t number = region->first_line; at < end; number++) {
        const char *line_end = memchr(at, '\n', end - at);
        if (!line_end) line_end = end;
        excerpt_line line = {akin_file_cell(region->file, number).line, at, line_end, at,
                             .match_end = line_end};
        for (int n = 0; line.start > text && line.start[-1] != '\n'; n++) {
            if ((line.cut_before = n == CONTEXT_CHARACTERS)) break;
            line.start = g_utf8_prev_char(line.start);
        }
        for (int n = 0; *line.end && *line.end != '\n'; n++) {
            if ((line.cut_after = n == CONTEXT_CHARACTERS)) break;
            line.end = g_utf8_next_char(line.end);
        }
        g_array_append_val(lines, line);
        at = line_end + 1;
    }
    return lines;
}

typedef struct {
    const report *report;
    unsigned width;
    GPtrArray *rows;
    GString *row, *character;
    unsigned column;
    const char *style; /* NULL for none. */
} wrapper;

static void set_style(wrapper *w, const char *style) {
    if (!g_strcmp0(style, w->style)) return;
    if (w->style) g_string_append(w->row, report_style(w->report, STYLE_PLAIN));
    if (style) g_string_append(w->row, report_style(w->report, style));
    w->style = style;
}

static void end_row(wrapper *w) {
    set_style(w, NULL);
    g_ptr_array_add(w->rows,
                    g_strdup_printf("%s%*s", w->row->str, (int)(w->width - w->column), ""));
    g_string_truncate(w->row, 0);
    w->column = 0;
}

static void put(wrapper *w, const char *text, unsigned columns, const char *style) {
    if (w->column + columns > w->width) end_row(w);
    set_style(w, style);
    g_string_append(w->row, text);
    w->column += columns;
}

static void put_span(wrapper *w, const char *at, const char *end, const char *style) {
    while (at < end) {
        if (*at == '\t') {
            for (unsigned n = TAB_COLUMNS - w->column % TAB_COLUMNS; n--;) put(w, " ", 1, style);
            at++;
        } else {
            unsigned columns = escape_character(g_string_truncate(w->character, 0), &at);
            put(w, w->character->str, columns, style);
        }
    }
}

GPtrArray *excerpt_wrap(const report *r, const excerpt_line *line, unsigned width) {
    g_autoptr(GString) row = g_string_new(NULL);
    g_autoptr(GString) character = g_string_new(NULL);
    wrapper w = {r, width, g_ptr_array_new_with_free_func(g_free), row, character, 0, NULL};
    if (line->cut_before) put(&w, "...", 3, STYLE_DIM);
    put_span(&w, line->start, line->match_start, STYLE_DIM);
    const char *at = line->match_start;
    for (size_t i = 0; i < line->mark_count; i++) {
        put_span(&w, at, line->marks[2 * i], NULL);
        at = line->marks[2 * i + 1];
        put_span(&w, line->marks[2 * i], at, STYLE_ALERT);
    }
    put_span(&w, at, line->match_end, NULL);
    put_span(&w, line->match_end, line->end, STYLE_DIM);
    if (line->cut_after) put(&w, "...", 3, STYLE_DIM);
    end_row(&w);
    return w.rows;
}
