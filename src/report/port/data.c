/* A port as TSV, CSV and JSON. */
#include "base/escape.h"
#include "report/json_parts.h"
#include "report/port/formats.h"
#include "report/words.h"

static void put_cell(report *r, GString *cell, char end) {
    if (r->options.format == AKIN_FORMAT_CSV) quote_for_csv(cell);
    g_string_append_c(g_string_append(r->out, cell->str), end);
    g_string_truncate(cell, 0);
}

static void write_row(report *r, const akin_port_entry *e, GString *cell, char separator) {
    /* A shell's `read` would run two tabs together. */
    const char *nothing = separator == '\t' ? "-" : "";
    for (int side = 0; side < 2; side++) {
        const akin_port_function *f = e->sides[side];
        if (f)
            append_place(cell, f->region.file->path, &f->region);
        else
            g_string_append(cell, nothing);
        put_cell(r, cell, separator);
    }
    uint32_t millionths = millionths_of(e->score);
    g_string_append_printf(r->out, "%s%c%d%c%s%c", spell_score(millionths).text, separator,
                           is_pair(e), separator, port_state_key(e->state), separator);
    for (int side = 0; side < 2; side++) {
        if (e->sides[side]) append_function_name(cell, e->sides[side]);
        put_cell(r, g_string_append(cell, e->sides[side] ? "" : nothing), separator);
    }
    g_string_append_printf(r->out, "%d%c", e->in_tests, separator);
    for (const akin_difference *d = e->drifts; d < e->drifts + e->drift_count; d++) {
        append_drift(g_string_append(cell, cell->len ? "; " : ""), d);
        g_string_append_printf(cell, " (lines %u, %u)", d->sides[0].line.first_line,
                               d->sides[1].line.first_line);
    }
    put_cell(r, g_string_append(cell, cell->len ? "" : nothing), '\n');
}

static void write_rows(report *r, const akin_port *port, char separator) {
    g_autoptr(GString) cell = g_string_new(NULL);
    for (size_t i = 0; i < port->entry_count; i++) {
        write_row(r, &port->entries[i], cell, separator);
        report_drain(r);
    }
}

void write_port_tsv(report *r, const akin_port *port) { write_rows(r, port, '\t'); }

void write_port_csv(report *r, const akin_port *port) {
    g_string_append(r->out, "a,b,score,flagged,state,a_name,b_name,in_tests,drift\n");
    write_rows(r, port, ',');
}

static json_t *function_json(const akin_port_function *f) {
    if (!f) return json_null();
    json_t *object = json_pack("{so so}", "name", name_json(f->name), "class",
                               f->owner ? name_json(f->owner) : json_null());
    json_object_update_new(object, region_json(&f->region));
    return object;
}

static json_t *drift_side_json(const akin_difference_side *side) {
    json_t *object = region_json(&side->line);
    json_object_set_new(object, "text", side->text ? name_json(side->text) : json_null());
    return object;
}

static json_t *entry_json(const akin_port_entry *e) {
    json_t *drifts = json_array();
    for (const akin_difference *d = e->drifts; d < e->drifts + e->drift_count; d++)
        json_array_append_new(drifts, json_pack("{ss so so}", "kind", akin_difference_name(d->kind),
                                                "a", drift_side_json(&d->sides[0]), "b",
                                                drift_side_json(&d->sides[1])));
    return json_pack(
        "{so so so sb ss sb so}", "a", function_json(e->sides[0]), "b", function_json(e->sides[1]),
        "score", e->sides[0] && e->sides[1] ? score_json(e->score) : json_null(), "flagged",
        is_pair(e), "state", port_state_key(e->state), "in_tests", e->in_tests, "drift", drifts);
}

static json_t *counts_json(const size_t *counts) {
    json_t *object = json_object();
    for (akin_port_state state = 0; state < AKIN_PORT_STATE_COUNT; state++)
        json_object_set_new(object, port_state_key(state), count_json(counts[state]));
    return object;
}

static json_t *tree_json(const akin_port *port, int side) {
    return json_pack("{so so so}", "name", name_json(port->sides[side]->name), "files",
                     count_json(port->sides[side]->file_count), "functions",
                     count_json(port->function_counts[side]));
}

void write_port_json(report *r, const akin_port *port) {
    begin_object(r, json_pack("{ss so so so so so so}", "question", "port", "threshold",
                              score_json(port->threshold), "a", tree_json(port, 0), "b",
                              tree_json(port, 1), "code", counts_json(port->counts), "tests",
                              counts_json(port->test_counts), "too_short",
                              count_json(port->short_ones)));
    write_skipped_list(r, port->collection);
    write_notices(r, "notices", port->notices, port->notice_count);
    WRITE_LIST(r, "functions", i, port->entry_count, entry_json(&port->entries[i]));
    end_object(r);
}
