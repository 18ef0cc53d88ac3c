/* A port for people: what has drifted, what is missing, then which function is which. The
 * side-by-side view is the same, with the whole of each drifted pair in place of its notes. */
#include "base/escape.h"
#include "report/columns.h"
#include "report/port/formats.h"
#include "report/words.h"

#include <stdlib.h>

enum { WIDEST_CELL = 72, MARK_COLUMNS = 2 };

typedef struct {
    report *report;
    const akin_port *port;
    const akin_port_entry **entries; /* By the place of their first side. */
    bool in_tests;
} printer;

typedef void entry_writer(const printer *p, const akin_port_entry *e, size_t columns);

/* A path below its tree, whose name the heading gives. */
static const char *short_path(const akin_submission *tree, const akin_file *file) {
    const char *path = path_within(tree, file);
    return *path ? path : file->path;
}

static size_t append_function(GString *out, const printer *p, const akin_port_entry *e, int side) {
    const akin_region *region = &e->sides[side]->region;
    size_t columns = append_place(out, short_path(p->port->sides[side], region->file), region);
    return columns + 1 + append_function_name(g_string_append_c(out, ' '), e->sides[side]);
}

static void write_pair(const printer *p, const akin_port_entry *e, size_t columns) {
    GString *out = p->report->out;
    g_string_append_printf(out, "  %s  ", shorten_score(e->score).text);
    size_t used = append_function(out, p, e, 0);
    g_string_append_printf(out, "%*s  ", (int)(MAX(columns, used) - used), "");
    append_function(out, p, e, 1);
    g_string_append_c(out, '\n');
}

static void write_unpaired(const printer *p, const akin_port_entry *e,
                           G_GNUC_UNUSED size_t columns) {
    append_function(g_string_append(p->report->out, "  "), p, e, !e->sides[0]);
    g_string_append_c(p->report->out, '\n');
}

/* The whole line of a place, unless that is very long. */
static excerpt_line line_around(const akin_region *at) {
    g_autoptr(GArray) lines = excerpt_lines(at);
    excerpt_line line = g_array_index(lines, excerpt_line, 0);
    while (line.start < line.match_start && g_ascii_isspace(*line.start)) line.start++;
    return line;
}

static void write_drift_side(const printer *p, const akin_difference_side *side, int index) {
    report *r = p->report;
    g_string_append_printf(r->out, "      %c ", 'A' + index);
    escape_name(r->out, short_path(p->port->sides[index], side->line.file));
    g_string_append_printf(r->out, ":%u: ", side->line.first_line);
    excerpt_line line = line_around(&side->line);
    g_string_append(r->out, side->text ? "" : report_style(r, STYLE_DIM));
    g_string_append(r->out, line.cut_before ? "..." : "");
    for (const char *at = line.start; at < line.end;) escape_character(r->out, &at);
    g_string_append(r->out, line.cut_after ? "..." : "");
    g_string_append_printf(r->out, "%s\n", side->text ? "" : report_style(r, STYLE_PLAIN));
}

static void write_drifted(const printer *p, const akin_port_entry *e,
                          G_GNUC_UNUSED size_t columns) {
    report *r = p->report;
    write_pair(p, e, 0);
    for (const akin_difference *d = e->drifts; d < e->drifts + e->drift_count; d++) {
        g_string_append_printf(r->out, "    %s", report_style(r, STYLE_ALERT));
        append_drift(r->out, d);
        g_string_append_printf(r->out, "%s\n", report_style(r, STYLE_PLAIN));
        for (int side = 0; side < 2; side++) write_drift_side(p, &d->sides[side], side);
    }
}

/* Marks what a note says of this line, if any does. */
static bool mark_line(excerpt_line *line, const char *marks[2], const akin_port_entry *e,
                      int side) {
    for (const akin_difference *d = e->drifts; d < e->drifts + e->drift_count; d++) {
        const akin_region *at = &d->sides[side].line;
        if (!d->sides[side].text || at->file != e->sides[side]->region.file) continue;
        marks[0] = at->file->text + at->start;
        marks[1] = at->file->text + at->end;
        if (marks[0] < line->match_start || marks[1] > line->match_end) continue;
        line->marks = marks;
        line->mark_count = 1;
        return true;
    }
    return false;
}

static void write_in_columns(const printer *p, const akin_port_entry *e, size_t columns) {
    write_drifted(p, e, columns);
    const akin_region *a = &e->sides[0]->region, *b = &e->sides[1]->region;
    layout l = lay_out(p->report, MAX(a->last_line, b->last_line), MARK_COLUMNS);
    g_autoptr(GArray) left = excerpt_lines(a), right = excerpt_lines(b);
    g_autoptr(GArray) pairs = line_up(left, right);
    g_string_append_c(p->report->out, '\n');
    for (guint i = 0; i < pairs->len; i++) {
        line_pair pair = g_array_index(pairs, line_pair, i);
        const char *marks[2][2];
        bool is_marked = pair.left && mark_line((excerpt_line *)pair.left, marks[0], e, 0);
        is_marked |= pair.right && mark_line((excerpt_line *)pair.right, marks[1], e, 1);
        write_lines(p->report, l, is_marked ? "!" : "", pair);
    }
    g_string_append_c(p->report->out, '\n');
}

static void write_section(const printer *p, const char *title, akin_port_state state,
                          entry_writer *write) {
    g_autoptr(GString) cell = g_string_new(NULL);
    size_t count = 0, columns = 0;
    for (size_t i = 0; i < p->port->entry_count; i++) {
        const akin_port_entry *e = p->entries[i];
        if (e->in_tests != p->in_tests || e->state != state) continue;
        size_t width = append_function(g_string_truncate(cell, 0), p, e, !e->sides[0]);
        if (width <= WIDEST_CELL) columns = MAX(columns, width);
        count++;
    }
    if (!count) return;
    g_string_append_c(p->report->out, '\n');
    report_styled(p->report, STYLE_BOLD, "%s%s (%zu)", title, p->in_tests ? ", in tests" : "",
                  count);
    g_string_append_c(p->report->out, '\n');
    for (size_t i = 0; i < p->port->entry_count; i++) {
        const akin_port_entry *e = p->entries[i];
        if (e->in_tests == p->in_tests && e->state == state) write(p, e, columns);
        report_drain(p->report);
    }
}

static void write_counts(report *r, const char *prefix, const size_t *counts) {
    size_t pairs =
        counts[AKIN_PORT_PAIRED] + counts[AKIN_PORT_DRIFTED] + counts[AKIN_PORT_REWORKED];
    if (!pairs && !counts[AKIN_PORT_UNSURE] && !counts[AKIN_PORT_ONLY_A] &&
        !counts[AKIN_PORT_ONLY_B])
        return;
    report_styled(
        r, STYLE_BOLD,
        "%s%zu pair%s (%zu drifted, %zu reworked), %zu unsure, %zu only in A, %zu only in B.",
        prefix, pairs, plural(pairs), counts[AKIN_PORT_DRIFTED], counts[AKIN_PORT_REWORKED],
        counts[AKIN_PORT_UNSURE], counts[AKIN_PORT_ONLY_A], counts[AKIN_PORT_ONLY_B]);
    g_string_append_c(r->out, '\n');
}

static void write_summary(report *r, const akin_port *port) {
    g_string_append_c(r->out, '\n');
    write_counts(r, "", port->counts);
    write_counts(r, "In tests: ", port->test_counts);
    if (port->short_ones)
        g_string_append_printf(r->out, "Unpaired, but too short to list: %zu.\n", port->short_ones);
    size_t skipped;
    akin_collection_skipped(port->collection, &skipped);
    if (skipped + port->notice_count)
        g_string_append_printf(r->out, "Files not compared: %zu.\n", skipped + port->notice_count);
    g_string_append(r->out, "Nothing was run: a pair without a note may still behave otherwise.\n");
}

/* Functions lie in memory in the order of their places. */
static int by_place(const void *a, const void *b) {
    const akin_port_entry *x = *(const akin_port_entry *const *)a,
                          *y = *(const akin_port_entry *const *)b;
    return x->sides[!x->sides[0]] < y->sides[!y->sides[0]] ? -1 : 1;
}

static void write_all(report *r, const akin_port *port, entry_writer *write_drift) {
    g_autofree const akin_port_entry **entries =
        g_new(const akin_port_entry *, port->entry_count + 1);
    for (size_t i = 0; i < port->entry_count; i++) entries[i] = &port->entries[i];
    qsort(entries, port->entry_count, sizeof *entries, by_place);
    for (int side = 0; side < 2; side++) {
        size_t functions = port->function_counts[side], files = port->sides[side]->file_count;
        g_string_append_printf(r->out, "%c is ", 'A' + side);
        escape_name(r->out, port->sides[side]->name);
        g_string_append_printf(r->out, ": %zu function%s in %zu file%s\n", functions,
                               plural(functions), files, plural(files));
    }
    for (int in_tests = 0; in_tests < 2; in_tests++) {
        printer p = {r, port, entries, in_tests};
        write_section(&p, "Drifted", AKIN_PORT_DRIFTED, write_drift);
        write_section(&p, "Only in A", AKIN_PORT_ONLY_A, write_unpaired);
        write_section(&p, "Only in B", AKIN_PORT_ONLY_B, write_unpaired);
        write_section(&p, "Unsure: perhaps the same", AKIN_PORT_UNSURE, write_pair);
        write_section(&p, "Reworked: too unlike to compare line by line", AKIN_PORT_REWORKED,
                      write_pair);
        write_section(&p, "No difference found", AKIN_PORT_PAIRED, write_pair);
    }
    write_summary(r, port);
}

void write_port_table(report *r, const akin_port *port) { write_all(r, port, write_drifted); }

void write_port_side_by_side(report *r, const akin_port *port) {
    write_all(r, port, write_in_columns);
}
