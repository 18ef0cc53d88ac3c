#include "report/page/marks.h"

#include "base/error.h"
#include "input/text_file.h"
#include "report/page/identity.h"

#include <string.h>

enum { MARKS_VERSION = 1, LARGEST_FILE = 64 << 20 };

struct akin_marks {
    json_t *list;
};

static bool is_side(json_t *side) {
    return json_unpack_ex(side, NULL, JSON_VALIDATE_ONLY, "{ss ss ss ss si si}", "name", "person",
                          "id", "digest", "copies", "namesakes") == 0;
}

static bool is_mark(json_t *mark) {
    static const char *const verdicts[] = {"confirmed", "dismissed", "", NULL};
    const char *verdict, *note, *time;
    json_t *a, *b, *class, *id;
    if (json_unpack(mark, "{ss ss ss so so so}", "verdict", &verdict, "note", &note, "time", &time,
                    "a", &a, "b", &b, "class", &class) != 0)
        return false;
    size_t i;
    json_array_foreach(class, i, id) {
        if (!json_is_string(id)) return false;
    }
    g_autoptr(GDateTime) when = g_date_time_new_from_iso8601(time, NULL);
    return g_strv_contains(verdicts, verdict) && when && is_side(a) && is_side(b) &&
           json_is_array(class);
}

static akin_status validate(json_t *root, const char *path, akin_error *err) {
    const char *format = "";
    json_int_t version = 0;
    json_unpack(root, "{ss sI}", "format", &format, "version", &version);
    if (strcmp(format, "akin-marks") != 0 || version < 1)
        return fail(err, AKIN_EINVAL, "%s is not a file of marks; export one from a report", path);
    if (version > MARKS_VERSION)
        return fail(err, AKIN_EINVAL, "%s holds marks of a newer akin; update akin to read it",
                    path);
    json_t *list = json_object_get(root, "marks"), *mark;
    if (!json_is_array(list))
        return fail(err, AKIN_EINVAL, "%s is damaged: no list of marks", path);
    size_t i;
    json_array_foreach(list, i, mark) {
        if (!is_mark(mark)) return fail(err, AKIN_EINVAL, "%s is damaged at mark %zu", path, i + 1);
    }
    return AKIN_OK;
}

akin_status akin_marks_read(akin_marks **out, const char *path, akin_error *err) {
    *out = NULL;
    g_autofree char *text = NULL;
    akin_status status = read_text_file(&text, path, LARGEST_FILE, err);
    if (status) return status;
    json_error_t error;
    json_auto_t *root = json_loads(text, 0, &error);
    if (!root)
        return fail(err, AKIN_EINVAL,
                    "%s is not a file of marks, which a report exports as JSON (line %d: %s)", path,
                    error.line, error.text);
    status = validate(root, path, err);
    if (status) return status;
    *out = g_new(akin_marks, 1);
    (*out)->list = json_incref(json_object_get(root, "marks"));
    return AKIN_OK;
}

void akin_marks_free(akin_marks *marks) {
    if (marks) json_decref(marks->list);
    g_free(marks);
}

static void add_ids(GHashTable *ids, const akin_collection *collection) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (size_t i = 0; i < count; i++) {
        identity it = identity_of(collection, &submissions[i]);
        if (!submissions[i].is_reference) g_hash_table_add(ids, g_strdup(it.id));
        g_free(it.person);
    }
}

static bool touches(json_t *mark, GHashTable *ids) {
    const char *a, *b;
    json_t *class, *id;
    json_unpack(mark, "{s{ss} s{ss} so}", "a", "id", &a, "b", "id", &b, "class", &class);
    size_t i;
    json_array_foreach(class, i, id) {
        if (g_hash_table_contains(ids, json_string_value(id))) return true;
    }
    return g_hash_table_contains(ids, a) || g_hash_table_contains(ids, b);
}

json_t *marks_about(const akin_marks *marks, const akin_assignment *assignments, size_t count) {
    json_t *kept = json_array(), *mark;
    if (!marks) return kept;
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) add_ids(ids, akin_result_collection(assignments[i].result));
    size_t i;
    json_array_foreach(marks->list, i, mark) {
        if (touches(mark, ids)) json_array_append_new(kept, json_deep_copy(mark));
    }
    return kept;
}

size_t akin_marks_foreign(const akin_marks *marks, const akin_assignment *assignments,
                          size_t count) {
    json_auto_t *kept = marks_about(marks, assignments, count);
    return marks ? json_array_size(marks->list) - json_array_size(kept) : 0;
}
