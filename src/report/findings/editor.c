/* Lines as a compiler prints them. */
#include "base/escape.h"
#include "report/findings/alerts.h"

static void write_twin(G_GNUC_UNUSED listing *l, GString *out, const akin_region *twin,
                       G_GNUC_UNUSED size_t index) {
    escape_name(out, twin->file->path);
    g_string_append_printf(out, ":%u", twin->first_line);
}

static void write_line(listing *l, const alert *a) {
    g_autofree char *message = alert_message(l, a, write_twin);
    write_twin(l, l->report.out, &a->region, 0);
    g_string_append_printf(l->report.out, ":%u: %s: %s [%s]\n", a->region.first_column,
                           a->is_minor ? "note" : "warning", message, alert_rules[a->rule].id);
}

void list_editor(listing *l) {
    write_alerts(l, &(alert_format){SIZE_MAX, SIZE_MAX, true, write_line}, &(size_t){0});
}
