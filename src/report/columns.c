#include "report/columns.h"

#include <string.h>

/* The narrowest column still holds the longest escape. */
enum { DEFAULT_WIDTH = 160, LEAST_WIDTH = 40, MOST_WIDTH = 1000, LEAST_TEXT = 9 };
enum { MOST_CHARACTERS = 100 };

#define DIVIDER " | "

layout lay_out(const report *r, uint32_t last_line, int margin) {
    layout l = {.digits = 3, .margin = margin};
    for (; last_line >= 1000; last_line /= 10) l.digits++;
    unsigned width = r->options.width ? r->options.width : DEFAULT_WIDTH;
    l.text =
        (CLAMP(width, LEAST_WIDTH, MOST_WIDTH) - strlen(DIVIDER) - l.margin) / 2 - l.digits - 1;
    l.text = MAX(l.text, LEAST_TEXT);
    return l;
}

static void write_cell(report *r, layout l, const excerpt_line *line, const GPtrArray *rows,
                       guint row) {
    if (line && line->number && row == 0)
        report_styled(r, STYLE_DIM, "%*u ", l.digits, line->number);
    else
        g_string_append_printf(r->out, "%*s ", l.digits, "");
    if (rows && row < rows->len)
        g_string_append(r->out, rows->pdata[row]);
    else
        g_string_append_printf(r->out, "%*s", (int)l.text, "");
}

void write_lines(report *r, layout l, const char *label, line_pair lines) {
    g_autoptr(GPtrArray) left = lines.left ? excerpt_wrap(r, lines.left, l.text) : NULL;
    g_autoptr(GPtrArray) right = lines.right ? excerpt_wrap(r, lines.right, l.text) : NULL;
    for (guint row = 0; (left && row < left->len) || (right && row < right->len); row++) {
        g_string_append_printf(r->out, "%-*s", l.margin, row ? "" : label);
        write_cell(r, l, lines.left, left, row);
        g_string_append(r->out, DIVIDER);
        write_cell(r, l, lines.right, right, row);
        while (r->out->str[r->out->len - 1] == ' ') g_string_truncate(r->out, r->out->len - 1);
        g_string_append_c(r->out, '\n');
        report_drain(r);
    }
}

excerpt_line caption(const char *text) {
    const char *end = text + strlen(text);
    return (excerpt_line){.start = text, .end = end, .match_start = text, .match_end = end};
}

excerpt_line brief_line(const akin_region *region) {
    const char *start = region->file->text + region->start;
    start += strspn(start, " \t");
    excerpt_line line = {region->first_line, start, start, start, .match_end = start};
    for (int n = 0; *line.end && *line.end != '\n' && n < MOST_CHARACTERS; n++)
        line.match_end = line.end = g_utf8_next_char(line.end);
    line.cut_after = *line.end && *line.end != '\n';
    return line;
}
