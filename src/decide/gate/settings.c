/* Reads YAML as events, and stops at the first that is not part of a flat list of settings. So no
 * nesting or alias can cost time or memory. */
#include "base/error.h"
#include "input/text_file.h"

#include <akin/gate.h>
#include <string.h>
#include <yaml.h>

enum { MOST_BYTES = 1 << 20 };

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *keys;
    akin_setting_handler *handle;
    void *context;
    char *problem;
} reader;

static bool object(reader *r, const char *problem) {
    if (!r->problem) r->problem = g_strdup(problem);
    return false;
}

/* YAML_NO_EVENT after an error. */
static yaml_event_type_t next(reader *r) {
    yaml_event_delete(&r->event);
    if (yaml_parser_parse(&r->parser, &r->event)) return r->event.type;
    r->event.start_mark = r->parser.problem_mark;
    r->problem = g_strconcat(r->parser.problem, "; a value such as *.c needs quotes", NULL);
    return YAML_NO_EVENT;
}

static bool pass_on(reader *r, const char *key, bool is_item) {
    if (r->event.type != YAML_SCALAR_EVENT)
        return object(r, "a value must be a word or a list of words; one such as *.c needs quotes");
    akin_error err;
    const char *value = (const char *)r->event.data.scalar.value;
    return r->handle(key, value, is_item, r->context, &err) || object(r, err.message);
}

static bool read_setting(reader *r) {
    if (r->event.type != YAML_SCALAR_EVENT) return object(r, "expected the name of a setting");
    char *key = g_strdup((const char *)r->event.data.scalar.value);
    if (!g_hash_table_add(r->keys, key)) return object(r, "this setting is given twice");
    if (next(r) != YAML_SEQUENCE_START_EVENT) return pass_on(r, key, false);
    while (next(r) != YAML_SEQUENCE_END_EVENT)
        if (!pass_on(r, key, true)) return false;
    return true;
}

static bool read_document(reader *r) {
    if (!next(r) || next(r) != YAML_DOCUMENT_START_EVENT) return !r->problem;
    bool is_empty = next(r) == YAML_SCALAR_EVENT && !r->event.data.scalar.length;
    if (!is_empty && r->event.type != YAML_MAPPING_START_EVENT)
        return object(r, "expected settings such as `min-tokens: 70`");
    while (!is_empty && next(r) != YAML_MAPPING_END_EVENT)
        if (!read_setting(r)) return false;
    return (next(r) && next(r) == YAML_STREAM_END_EVENT) || object(r, "expected one document");
}

akin_status akin_settings_read(const char *path, akin_setting_handler *handle, void *context,
                               akin_error *err) {
    g_autofree char *text = NULL;
    akin_status status = read_text_file(&text, path, MOST_BYTES, err);
    if (status) return status;
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader r = {.keys = keys, .handle = handle, .context = context};
    yaml_parser_initialize(&r.parser);
    yaml_parser_set_input_string(&r.parser, (const unsigned char *)text, strlen(text));
    if (!read_document(&r))
        status = fail(err, AKIN_EINVAL, "%s, line %zu: %s", path, r.event.start_mark.line + 1,
                      r.problem);
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    g_free(r.problem);
    return status;
}
