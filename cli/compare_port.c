#include "compare_port.h"

#include "run.h"

#include <akin/port.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_port, akin_port_free)

/* The collection is sorted by name, and a name starts as its path was typed. */
static bool is_named_by(const akin_submission *submission, const char *path) {
    g_autofree char *a = g_canonicalize_filename(submission->name, NULL);
    g_autofree char *b = g_canonicalize_filename(path, NULL);
    return strcmp(a, b) == 0;
}

static bool check_port(akin_port **out, run *r) {
    const settings *s = r->settings;
    size_t count;
    const akin_submission *trees = akin_collection_submissions(r->collection, &count);
    bool swaps = count == 2 &&
                 (is_named_by(&trees[1], s->operands[0]) || is_named_by(&trees[0], s->operands[1]));
    akin_port_options wanted = {{swaps, !swaps}, s->port.least_lines};
    akin_error err;
    akin_status status = akin_port_check(out, r->collection, &wanted, &r->options, &err);
    progress_erase(&r->bar);
    akin_notices_write(r->collection, NULL, stderr);
    if (*out) akin_notice_list_write((*out)->notices, (*out)->notice_count, stderr);
    return run_succeeded(r, status, &err) && *out;
}

static bool write_port(run *r, const akin_port *port) {
    if (!output_begin(&r->output)) return false;
    FILE *stream = r->output.stream;
    akin_format format = r->settings->format;
    if (format == AKIN_FORMAT_SIDE_BY_SIDE && !r->settings->has_format) format = AKIN_FORMAT_TABLE;
    akin_report_options options = {
        .format = format, .width = width_of(stream), .colour = wants_colour(stream)};
    akin_error err;
    return run_wrote(r, akin_port_write(port, stream, &options, &err), &err);
}

static int judge(const settings *s, const akin_port *port) {
    const size_t *counts = port->counts;
    size_t missing =
        counts[AKIN_PORT_ONLY_A] + counts[AKIN_PORT_ONLY_B] + 2 * counts[AKIN_PORT_UNSURE];
    bool failed =
        gate_trips(s->port.fail_on_missing, missing, "missing", "functions without a counterpart");
    failed |= gate_trips(s->port.fail_on_drift, counts[AKIN_PORT_DRIFTED], "drift",
                         "pairs that have drifted");
    failed |= gate_trips(s->fail_on_skipped,
                         akin_collection_losses(port->collection) + port->notice_count, "skipped",
                         "files that were not compared");
    return failed ? EXIT_GATE : EXIT_RAN;
}

int compare_port(const settings *s, bool is_chosen) {
    g_auto(run) r = {0};
    if (!run_read(&r, s, AKIN_INPUT_SUBMISSION, s->operands, 2)) return EXIT_ERROR;
    g_autoptr(akin_port) port = NULL;
    int status = check_port(&port, &r) && write_port(&r, port) ? judge(s, port) : EXIT_ERROR;
    if (!is_chosen)
        complain("two folders are checked as a port; to ask \"was it copied?\", add --unit file");
    return status;
}
