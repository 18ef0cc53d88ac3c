#include "base/escape.h"
#include "input/store/record.h"
#include "report/json_parts.h"

#include <akin/index.h>

static void append_submission(const record *r, void *context) {
    GString *out = context;
    escape_name(out, r->about.name);
    g_string_append_printf(out, "\t%zu\t", r->about.file_count);
    escape_name(out, r->place ? r->place : "");
    g_string_append_c(out, '\n');
}

static json_t *count_all(store *s) {
    static const char *const counts[][2] = {
        {"format", "PRAGMA user_version"},
        {"submissions", "SELECT count(*) FROM submissions"},
        {"files", "SELECT count(*) FROM files"},
        {"entries", "SELECT count(*) FROM entries"},
        {"described", "SELECT sum(described) FROM entries"},
        {"bytes", "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"},
    };
    json_t *all = json_object(), *languages = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        json_object_set_new(all, counts[i][0], count_json(store_do(s, counts[i][1], NULL)));
    sqlite3_stmt *row =
        store_query(s, "SELECT language, count(*) FROM files GROUP BY 1 ORDER BY 2 DESC, 1", NULL);
    while (store_step(s, row))
        json_object_set_new(languages, column_text(row, 0),
                            count_json(sqlite3_column_int64(row, 1)));
    json_object_set_new(all, "languages", languages);
    return all;
}

static void append_counts(GString *out, json_t *counts) {
    const char *key;
    json_t *value;
    json_object_foreach(counts, key, value) {
        if (json_is_integer(value))
            g_string_append_printf(out, "%-12s %" JSON_INTEGER_FORMAT "\n", key,
                                   json_integer_value(value));
    }
}

akin_status akin_index_info_write(const char *path, FILE *stream, akin_format format,
                                  akin_error *err) {
    g_autoptr(GString) out = g_string_new(NULL);
    store s;
    store_open(&s, path, false);
    store_do(&s, "BEGIN", NULL);
    store_verify(&s);
    records_visit(&s, format == AKIN_FORMAT_TSV ? append_submission : NULL, out);
    json_t *counts = count_all(&s);
    if (format == AKIN_FORMAT_JSON) {
        append_json(out, json_incref(counts));
        g_string_append_c(out, '\n');
    } else if (format != AKIN_FORMAT_TSV) {
        append_counts(out, counts);
        g_string_append(out, "\nFiles by language:\n");
        append_counts(out, json_object_get(counts, "languages"));
    }
    json_decref(counts);
    if (!s.status) fputs(out->str, stream);
    return store_close(&s, err);
}
