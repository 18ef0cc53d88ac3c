#include "input/row.h"

#include "input/decode.h"
#include "input/lines.h"
#include "input/load.h"
#include "input/shallow.h"
#include "syntax/languages.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    const char *id;    /* NULL for a blank or a bad line. */
    const char *fault; /* What is wrong with the line, or NULL. */
    const char *problem, *description;
    snippet_facts facts;
    uint64_t description_hash;
    uint32_t size; /* Of its code as it is written. */
} row;

static void carry(parcel *p, row *r) {
    parcel_carry_word(p, &r->id);
    if (!r->id) {
        parcel_carry_word(p, &r->fault);
        return;
    }
    parcel_carry_word(p, &r->problem);
    PARCEL_CARRY(p, r->description_hash);
    PARCEL_CARRY(p, r->size);
    const char **texts[] = {&r->facts.title, &r->facts.text, &r->facts.tags, &r->facts.url,
                            &r->description};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) *texts[i] = parcel_carry_text(p, *texts[i]);
}

G_GNUC_PRINTF(2, 3) static void pack_fault(parcel *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    carry(p, &(row){.fault = fault});
}

/* NULL unless the member is a whole number, or a string that is fit for a name. */
static char *id_of(const json_t *object, const char *member) {
    const json_t *id = json_object_get(object, member);
    if (json_is_integer(id))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(id));
    const char *text = json_string_value(id);
    return text && *text && strlen(text) == json_string_length(id) ? g_strdup(text) : NULL;
}

/* If there is none, it packs the fault. */
static const akin_language *language_of_row(parcel *p, const row_setting *s, const json_t *object,
                                            const char *id) {
    if (s->source->language) return s->source->language;
    const char *given = json_string_value(json_object_get(object, "lang"));
    g_autofree char *name = g_strstrip(g_strdup(given ? given : ""));
    const akin_language *language = *name ? language_named(name) : language_of_path(id);
    if (!language && draft_is_named(s->draft, id)) language = language_named("text");
    if (!language && *name) pack_fault(p, "unknown language \"%.40s\"", name);
    if (!language && !*name) pack_fault(p, "the row has no string \"lang\"");
    return language;
}

/* NULL unless it says something. */
static const char *fact(const char *text) {
    return text && text[strspn(text, " \t\r\n")] ? text : NULL;
}

/* A list of strings, or one string. */
static char *tags_of(const json_t *tags) {
    if (!json_is_array(tags)) return g_strdup(json_string_value(tags));
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *tag = json_string_value(json_array_get(tags, i));
        if (tag) g_string_append(all->len ? g_string_append_c(all, ' ') : all, tag);
    }
    return g_string_free(all, FALSE);
}

static void pack_described(parcel *p, row r, const json_t *object) {
    g_autofree char *tags = tags_of(json_object_get(object, "tags"));
    r.facts = (snippet_facts){.title = fact(json_string_value(json_object_get(object, "title"))),
                              .text = fact(json_string_value(json_object_get(object, "text"))),
                              .tags = fact(tags),
                              .url = fact(json_string_value(json_object_get(object, "url")))};
    g_autofree char *description = snippet_description(&r.facts);
    g_autofree char *problem = id_of(object, "problem");
    r.problem = problem;
    r.description = *description ? description : NULL;
    r.description_hash = hash_of_text(r.description);
    carry(p, &r);
}

static void pack_object(parcel *p, const row_setting *s, const json_t *object) {
    g_autofree char *id = id_of(object, "id");
    const json_t *code = json_object_get(object, "code");
    if (!id || !json_is_string(code)) {
        pack_fault(p, "the row has no string \"%s\"", id ? "code" : "id");
        return;
    }
    const akin_language *language = language_of_row(p, s, object, id);
    if (!language) return;
    row r = {.id = id, .size = json_string_length(code)};
    pack_described(p, r, s->owner ? NULL : object);
    draft_file file = {.owner = &(draft_owner){.source = s->source},
                       .language = language,
                       .text = g_string_new_len(json_string_value(code), r.size),
                       .is_row = true};
    load_pack(p, s->draft, &file);
}

static void pack_json(parcel *p, const row_setting *s, GString *line) {
    enum { DEEPEST_TAG = 2 };
    const char *problem = decode_text(line);
    if (!problem && line->len > VALUE_LIMIT &&
        blank_deep_values(line->str, DEEPEST_TAG) > VALUE_LIMIT) {
        pack_fault(p, "past the limit of 1,000,000 values for a row");
        return;
    }
    json_error_t error;
    json_t *object = problem ? NULL : json_loadb(line->str, line->len, JSON_ALLOW_NUL, &error);
    if (object)
        pack_object(p, s, object);
    else
        pack_fault(p, "not valid JSON: %s", problem ? problem : error.text);
    json_decref(object);
}

static bool has_a_row_after_cr(const char *bytes, size_t length) {
    for (const char *at = bytes + 1; at < bytes + length; at++) {
        if (!(at = memchr(at, '\r', bytes + length - at))) return false;
        if (at[1] == '{') return true;
    }
    return false;
}

void row_pack(parcel *p, const row_setting *s, const char *bytes, size_t length, GString *line) {
    if (has_a_row_after_cr(bytes, length))
        pack_fault(p, "its lines end in CR alone; save it with LF or CRLF");
    else if (length > LINE_LIMIT)
        pack_fault(p, "past the limit of 64 MB for a row");
    else if (strspn(bytes, " \t\r") == length)
        carry(p, &(row){0});
    else
        pack_json(p, s, g_string_append_len(g_string_truncate(line, 0), bytes, (gssize)length));
}

static draft_owner *add_owner(const row_setting *s, const row *r, size_t number) {
    draft_owner *owner = draft_add_owner(s->draft, s->source, r->id, NULL);
    owner->origin = s->path;
    owner->line = number;
    owner->snippet = r->facts;
    owner->snippet.is_snippet = true;
    owner->about.description = r->description;
    owner->description_hash = r->description_hash;
    owner->about.problem = draft_intern(s->draft, r->problem);
    return owner;
}

bool row_unpack(parcel *p, const row_setting *s, size_t number) {
    row r = {0};
    carry(p, &r);
    if (r.id) {
        draft_file file = {.owner = s->owner ? s->owner : add_owner(s, &r, number),
                           .path = s->owner ? r.id : NULL,
                           .is_row = true};
        load_unpack(p, s->draft, &file);
        draft_add_file(s->draft, file, r.size);
    } else if (r.fault) {
        g_autofree char *place = g_strdup_printf("%s:%zu", s->path, number);
        draft_lose(s->draft, place, "%s", r.fault);
    }
    return r.id || r.fault;
}
