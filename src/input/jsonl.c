#include "input/jsonl.h"

#include "input/decode.h"
#include "input/names.h"
#include "input/unpack.h"
#include "syntax/languages.h"

#include <jansson.h>
#include <string.h>

/* Room for the largest file with every byte written as \u00XX. */
#define LINE_LIMIT (8 * FILE_LIMIT)

typedef struct {
    draft *draft;
    const char *path;
    draft_owner *owner;
    const source *source;
    GString *line;
    size_t lines_done;
    bool has_rows;
} reader;

bool jsonl_is_named(const char *path) {
    if (!has_extension(path, "gz bz2 xz zst lz4")) return has_extension(path, "jsonl");
    g_autofree char *inner = name_less_extension(path);
    return has_extension(inner, "jsonl");
}

/* NULL unless the member is a whole number, or a string that is fit for a name. */
static char *id_of(const json_t *row, const char *member) {
    const json_t *id = json_object_get(row, member);
    if (json_is_integer(id))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(id));
    const char *text = json_string_value(id);
    return text && *text && strlen(text) == json_string_length(id) ? g_strdup(text) : NULL;
}

static const akin_language *language_of_row(const reader *r, const json_t *row, const char *id,
                                            const char *place) {
    if (r->source->language) return r->source->language;
    const char *given = json_string_value(json_object_get(row, "lang"));
    g_autofree char *name = g_strstrip(g_strdup(given ? given : ""));
    const akin_language *language = *name ? language_named(name) : language_of_path(id);
    if (!language && draft_is_named(r->draft, id)) language = language_named("text");
    if (!language && *name) draft_lose(r->draft, place, "unknown language \"%.40s\"", name);
    if (!language && !*name) draft_lose(r->draft, place, "the row has no string \"lang\"");
    return language;
}

/* NULL unless it is a string that says something. */
static const char *keep_fact(draft *d, const char *text) {
    return text && text[strspn(text, " \t\r\n")] ? g_string_chunk_insert_const(d->strings, text)
                                                 : NULL;
}

/* A list of strings, or one string. */
static const char *keep_tags(draft *d, const json_t *tags) {
    if (!json_is_array(tags)) return keep_fact(d, json_string_value(tags));
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *tag = json_string_value(json_array_get(tags, i));
        if (tag) g_string_append_printf(all, "%s%s", all->len ? " " : "", tag);
    }
    return keep_fact(d, all->str);
}

static void describe(draft *d, draft_owner *owner, const json_t *row) {
    owner->snippet = (snippet_facts){
        .is_snippet = true,
        .title = keep_fact(d, json_string_value(json_object_get(row, "title"))),
        .text = keep_fact(d, json_string_value(json_object_get(row, "text"))),
        .tags = keep_tags(d, json_object_get(row, "tags")),
        .url = keep_fact(d, json_string_value(json_object_get(row, "url"))),
    };
    g_autofree char *both = snippet_description(&owner->snippet);
    g_autofree char *problem = id_of(row, "problem");
    if (*both) owner->about.description = g_string_chunk_insert_const(d->strings, both);
    if (problem) owner->about.problem = g_string_chunk_insert_const(d->strings, problem);
}

static void add_row(const reader *r, const json_t *row, const char *place) {
    g_autofree char *id = id_of(row, "id");
    const json_t *code = json_object_get(row, "code");
    if (!id || !json_is_string(code)) {
        draft_lose(r->draft, place, "the row has no string \"%s\"", id ? "code" : "id");
        return;
    }
    const akin_language *language = language_of_row(r, row, id, place);
    if (!language) return;
    size_t size = json_string_length(code);
    GString *text = g_string_new_len(json_string_value(code), (gssize)size);
    draft_owner *owner = r->owner ? r->owner : draft_add_owner(r->draft, r->source, id, place);
    if (!r->owner) describe(r->draft, owner, row);
    draft_file file = {.owner = owner,
                       .path = r->owner ? id : NULL,
                       .language = language,
                       .text = text,
                       .is_row = true};
    draft_add_file(r->draft, file, size);
}

static void parse_line(const reader *r, const char *place) {
    if (strstr(r->line->str + 1, "\r{")) {
        draft_lose(r->draft, place, "its lines end in CR alone; save it with LF or CRLF");
        return;
    }
    if (r->line->len > LINE_LIMIT) {
        draft_lose(r->draft, place, FILE_LIMIT_REASON);
        return;
    }
    const char *problem = decode_text(r->line);
    json_error_t error;
    json_t *row = problem ? NULL : json_loadb(r->line->str, r->line->len, JSON_ALLOW_NUL, &error);
    if (row)
        add_row(r, row, place);
    else
        draft_lose(r->draft, place, "not valid JSON: %s", problem ? problem : error.text);
    json_decref(row);
}

static void end_line(reader *r) {
    r->lines_done++;
    if (strspn(r->line->str, " \t\r") < r->line->len) {
        g_autofree char *place = g_strdup_printf("%s:%zu", r->path, r->lines_done);
        parse_line(r, place);
        r->has_rows = true;
    }
    g_string_truncate(r->line, 0);
}

static void add_block(reader *r, const char *at, const char *end) {
    while (at < end) {
        const char *line_end = memchr(at, '\n', end - at);
        if (r->line->len <= LINE_LIMIT)
            g_string_append_len(r->line, at, (line_end ? line_end : end) - at);
        if (!line_end) return;
        end_line(r);
        at = line_end + 1;
    }
}

/* Why a file that starts so is not JSON Lines, or NULL. */
static const char *wrong_kind(const char *start) {
    if (g_str_has_prefix(start, "\xFF\xFE") || g_str_has_prefix(start, "\xFE\xFF"))
        return "JSON Lines must be saved as UTF-8, not UTF-16";
    if (g_str_has_prefix(start, "\uFEFF")) start += strlen("\uFEFF");
    if (start[strspn(start, " \t\r\n")] == '[')
        return "a JSON array, not JSON Lines; `jq -c '.[]'` puts each object on a line";
    return NULL;
}

static void read_stream(reader *r, struct archive *archive) {
    char block[1 << 16];
    la_ssize_t got = archive_read_data(archive, block, sizeof block);
    g_autofree char *start = g_strndup(block, CLAMP(got, 0, 256));
    const char *problem = wrong_kind(start);
    if (problem) {
        draft_lose(r->draft, r->path, "%s", problem);
        return;
    }
    for (; got > 0; got = archive_read_data(archive, block, sizeof block))
        add_block(r, block, block + got);
    if (got < 0) {
        draft_lose(r->draft, r->path, "unreadable after line %zu: %s", r->lines_done,
                   unpack_error(archive));
        return;
    }
    end_line(r);
    if (!r->has_rows) draft_skip(r->draft, r->path, EMPTY_REASON);
}

void jsonl_read(draft *d, const source *from, draft_owner *owner) {
    const char *path = from->root->path;
    struct archive *archive = archive_read_new();
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    unpack_enable_compressions(archive);

    struct archive_entry *header;
    int status = archive_read_open_filename(archive, path, 1 << 16);
    if (status == ARCHIVE_OK) status = archive_read_next_header(archive, &header);
    if (status == ARCHIVE_OK) {
        g_autoptr(GString) line = g_string_new(NULL);
        read_stream(&(reader){d, path, owner, from, line, 0, false}, archive);
    } else if (status == ARCHIVE_EOF) {
        draft_skip(d, path, EMPTY_REASON);
    } else {
        draft_lose(d, path, "unreadable: %s", unpack_error(archive));
    }
    archive_read_free(archive);
}
