/* SARIF 2.1.0, within what GitHub's code scanning takes. */
#include "decide/gate/root.h"
#include "report/findings/alerts.h"
#include "report/json_parts.h"

/* GitHub keeps 5,000 results of a run, and would choose them without regard to their worth. */
enum { MOST_RESULTS = 5000, MOST_COPIES = 50, MOST_LOSSES = 100 };

#define HELP "Merge the copies, or accept them with `akin clones --baseline FILE --accept PLACE`."

/* It holds no bracket or brace, which a message would take for a link or a placeholder. */
static char *uri_of(const char *path) {
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    return g_strconcat(*path == '/' ? "file://" : "", escaped, NULL);
}

static json_t *artifact_json(const char *path) {
    g_autofree char *uri = uri_of(path);
    return json_pack("{ss ss*}", "uri", uri, "uriBaseId", *path == '/' ? NULL : "%SRCROOT%");
}

static json_t *region_in_file(const akin_region *r) {
    /* A region counts the lines of the file itself, which a notebook's code has lost. */
    akin_cell_line in = akin_file_cell(r->file, r->first_line);
    if (in.cell)
        return json_pack("{si s{so}}", "startLine", 1, "message", "text",
                         json_sprintf("Cell %u, line %u.", in.cell, in.line));
    /* Without an end column, a region ends with its last line. */
    json_t *end_column = r->last_column ? count_json(r->last_column + 1) : NULL;
    return json_pack("{so so so so*}", "startLine", count_json(r->first_line), "startColumn",
                     count_json(r->first_column), "endLine", count_json(r->last_line), "endColumn",
                     end_column);
}

static json_t *location_json(listing *l, const akin_region *r) {
    return json_pack("{s{so so}}", "physicalLocation", "artifactLocation",
                     artifact_json(listing_path(l, r->file)), "region", region_in_file(r));
}

static void write_link(listing *l, GString *out, const akin_region *twin, size_t index) {
    g_autofree char *uri = uri_of(listing_path(l, twin->file));
    g_string_append_printf(out, "[%s:%u](%zu)", uri, twin->first_line, index + 1);
}

static void write_result(listing *l, const alert *a) {
    json_t *related = json_array();
    for (size_t i = 0; i < a->twin_count; i++) {
        json_t *location = location_json(l, a->twins[i]);
        json_object_set_new(location, "id", count_json(i + 1));
        json_array_append_new(related, location);
    }
    g_autofree char *message = alert_message(l, a, write_link);
    const char *state = a->is_new ? "new" : "unchanged";
    write_element(&l->report, a->index,
                  json_pack("{ss si ss s{ss} s[o] so s{ss} ss*}", "ruleId", alert_rules[a->rule].id,
                            "ruleIndex", (int)a->rule, "level", a->is_minor ? "note" : "warning",
                            "message", "text", message, "locations", location_json(l, &a->region),
                            "relatedLocations", related, "partialFingerprints",
                            "primaryLocationLineHash", a->fingerprint, "baselineState",
                            l->review->has_baseline || l->review->since ? state : NULL));
}

static json_t *tool_json(void) {
    json_t *rules = json_array();
    for (const alert_rule *r = alert_rules; r < alert_rules + RULE_COUNT; r++)
        json_array_append_new(rules,
                              json_pack("{ss s{ss} s{ss} s{ss} s{s[ss]}}", "id", r->id,
                                        "shortDescription", "text", r->summary, "fullDescription",
                                        "text", r->description, "help", "text", HELP, "properties",
                                        "tags", "maintainability", "duplicate-code"));
    return json_pack("{s{ss ss so}}", "driver", "name", "akin", "semanticVersion", akin_version(),
                     "rules", rules);
}

static void notify(json_t *notifications, const char *level, size_t count, const char *what) {
    if (!count) return;
    json_array_append_new(notifications, json_pack("{ss s{so}}", "level", level, "message", "text",
                                                   json_sprintf("%s: %zu.", what, count)));
}

/* An error is how a consumer learns that the results may be incomplete. */
static void notify_of_skips(const listing *l, json_t *notifications) {
    size_t count, losses = 0;
    const akin_notice *skipped = akin_collection_skipped(l->found->collection, &count);
    for (const akin_notice *n = skipped; n < skipped + count; n++) {
        if (!n->is_loss || ++losses > MOST_LOSSES) continue;
        g_autofree char *path = path_from_root(l->review->root, n->path);
        g_autofree char *text = g_utf8_make_valid(n->reason, -1);
        json_array_append_new(
            notifications,
            json_pack("{ss s{so} s[{s{so}}]}", "level", "error", "message", "text",
                      json_sprintf("Not read: %s.", g_strdelimit(text, "[]{}", ' ')), "locations",
                      "physicalLocation", "artifactLocation", artifact_json(path)));
    }
    notify(notifications, "error", losses - MIN(losses, MOST_LOSSES),
           "More files that could not be read");
    notify(notifications, "note", count - losses, "Files or folders that a rule left out");
}

void list_sarif(listing *l) {
    report *r = &l->report;
    g_string_append(r->out, "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
                            "\"version\": \"2.1.0\", \"runs\": [{\n"
                            "  \"newlineSequences\": [\"\\r\\n\", \"\\r\", \"\\n\"],\n"
                            "  \"columnKind\": \"unicodeCodePoints\",\n  \"tool\": ");
    write_value(r, tool_json());
    begin_list(r, "results");
    size_t count;
    size_t omitted =
        write_alerts(l, &(alert_format){MOST_RESULTS, MOST_COPIES, false, write_result}, &count);
    end_list(r, count);

    json_t *notifications = json_array();
    notify(notifications, "warning", omitted, "Results left out to keep within limits");
    notify_of_skips(l, notifications);
    begin_list(r, "invocations");
    write_element(r, 0,
                  json_pack("{sb so}", "executionSuccessful", true, "toolExecutionNotifications",
                            notifications));
    end_list(r, 1);
    g_string_append(r->out, "\n}]}\n");
}
