#include "base/json.h"

#include "base/escape.h"

static int append_bytes(const char *bytes, size_t length, void *out) {
    g_string_append_len(out, bytes, (gssize)length);
    return 0;
}

void append_json(GString *out, json_t *value) {
    json_dump_callback(value, append_bytes, out,
                       JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
    json_decref(value);
}

json_t *escaped_json(const char *name) {
    if (!name) return NULL;
    g_autoptr(GString) escaped = g_string_new(NULL);
    escape_name(escaped, name);
    return json_string(escaped->str);
}

json_t *name_json(const char *name) { return json_string(name) ?: escaped_json(name); }

json_t *count_json(size_t count) { return json_integer((json_int_t)count); }
