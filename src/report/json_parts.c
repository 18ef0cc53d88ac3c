#include "report/json_parts.h"

#include "report/words.h"

void write_value(report *r, json_t *value) {
    append_json(r->out, value);
    report_drain(r);
}

void begin_list(report *r, const char *key) {
    g_string_append_printf(r->out, ",\n  \"%s\": [", key);
}

void write_element(report *r, size_t index, json_t *value) {
    g_string_append(r->out, index ? ",\n    " : "\n    ");
    write_value(r, value);
}

void begin_inner_list(report *r, size_t index, json_t *head, const char *key) {
    g_string_append(r->out, index ? ",\n    " : "\n    ");
    append_json(r->out, head);
    g_string_append_printf(g_string_truncate(r->out, r->out->len - 1), ", \"%s\": [", key);
}

void write_inner_element(report *r, size_t index, json_t *value) {
    if (index) g_string_append(r->out, ", ");
    write_value(r, value);
}

void end_inner_list(report *r) { g_string_append(r->out, "]}"); }

void end_list(report *r, size_t count) { g_string_append(r->out, count ? "\n  ]" : "]"); }

json_t *score_json(double score) { return json_real(millionths_of(score) / 1e6); }

json_t *region_json(const akin_region *region) {
    return json_pack("{so so so so so}", "file", name_json(region->file->path), "first_line",
                     count_json(region->first_line), "first_column",
                     count_json(region->first_column), "last_line", count_json(region->last_line),
                     "last_column", count_json(region->last_column));
}

void write_notices(report *r, const char *key, const akin_notice *notices, size_t count) {
    begin_list(r, key);
    for (size_t i = 0; i < count; i++)
        write_element(r, i,
                      json_pack("{so so so*}", "path", name_json(notices[i].path), "reason",
                                name_json(notices[i].reason), "loss",
                                notices[i].is_loss ? json_true() : NULL));
    end_list(r, count);
}

void begin_object(report *r, json_t *summary) {
    g_string_append(r->out, "{\n  \"version\": ");
    write_value(r, json_string(akin_version()));
    g_string_append(r->out, ",\n  \"summary\": ");
    write_value(r, summary);
}

void end_object(report *r) { g_string_append(r->out, "\n}\n"); }

void write_skipped_list(report *r, const akin_collection *collection) {
    size_t count;
    const akin_notice *skipped = akin_collection_skipped(collection, &count);
    write_notices(r, "skipped", skipped, count);
}
