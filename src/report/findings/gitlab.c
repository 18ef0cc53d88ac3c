/* GitLab's Code Quality report. */
#include "report/findings/alerts.h"
#include "report/json_parts.h"
#include "report/words.h"

static void write_twin(listing *l, GString *out, const akin_region *twin,
                       G_GNUC_UNUSED size_t index) {
    append_place(out, listing_path(l, twin->file), twin);
}

static void write_item(listing *l, const alert *a) {
    g_autofree char *message = alert_message(l, a, write_twin);
    const char *severity = a->is_minor ? "info" : a->is_new ? "major" : "minor";
    write_element(&l->report, a->index,
                  json_pack("{ss ss ss s[s] ss ss s{so s{so so}}}", "type", "issue", "check_name",
                            alert_rules[a->rule].id, "description", message, "categories",
                            "Duplication", "fingerprint", a->fingerprint, "severity", severity,
                            "location", "path", name_json(listing_path(l, a->region.file)), "lines",
                            "begin", count_json(a->region.first_line), "end",
                            count_json(a->region.last_line)));
}

void list_gitlab(listing *l) {
    size_t count;
    g_string_append_c(l->report.out, '[');
    write_alerts(l, &(alert_format){SIZE_MAX, SIZE_MAX, false, write_item}, &count);
    g_string_append(l->report.out, count ? "\n]\n" : "]\n");
}
