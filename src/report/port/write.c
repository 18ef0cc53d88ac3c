#include "base/error.h"
#include "base/escape.h"
#include "report/port/formats.h"

const char *port_state_key(akin_port_state state) {
    static const char *const keys[] = {"paired", "drifted", "reworked",
                                       "unsure", "only-a",  "only-b"};
    return keys[state];
}

size_t append_function_name(GString *out, const akin_port_function *f) {
    size_t columns = f->owner ? escape_name(out, f->owner) + 1 : 0;
    if (f->owner) g_string_append_c(out, '.');
    return columns + escape_name(out, f->name);
}

void append_drift(GString *out, const akin_difference *d) {
    g_string_append(out, akin_difference_name(d->kind));
    if (!d->sides[0].text || !d->sides[1].text) {
        g_string_append(out, d->sides[0].text ? " only in A" : " only in B");
        return;
    }
    for (int side = 0; side < 2; side++) {
        g_string_append(out, side ? ", " : " ");
        escape_text(out, d->sides[side].text);
        g_string_append(out, side ? " in B" : " in A");
    }
}

akin_status akin_port_write(const akin_port *port, FILE *stream, const akin_report_options *options,
                            akin_error *err) {
    static void (*const writers[])(report *, const akin_port *) = {
        [AKIN_FORMAT_TABLE] = write_port_table,
        [AKIN_FORMAT_TSV] = write_port_tsv,
        [AKIN_FORMAT_CSV] = write_port_csv,
        [AKIN_FORMAT_JSON] = write_port_json,
        [AKIN_FORMAT_SIDE_BY_SIDE] = write_port_side_by_side,
    };
    if (options && (size_t)options->format >= G_N_ELEMENTS(writers))
        return fail(err, AKIN_EINVAL, "a port cannot be written in this format");
    report r;
    report_open(&r, stream, options);
    writers[r.options.format](&r, port);
    return report_end(&r, err);
}
