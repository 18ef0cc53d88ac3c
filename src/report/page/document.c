#include "report/page/document.h"

#include "base/error.h"
#include "base/parallel.h"

#include <errno.h>
#include <string.h>

/* cmake/embed.cmake makes these from web/. */
extern const char page_script[], page_style[];

enum { RECORDS_AT_ONCE = 512 };

static void put(document *d, const char *text) {
    if (!d->error_number && fputs(text, d->stream) == EOF) d->error_number = errno;
}

/* Lets the browser use this very text, and no other. */
static void put_permission(document *d, const char *directive, const char *text) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text, -1);
    guint8 digest[32];
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    g_autofree char *hash = g_base64_encode(digest, sizeof digest);
    g_autofree char *rule = g_strdup_printf("; %s 'sha256-%s'", directive, hash);
    put(d, rule);
}

document document_begin(FILE *stream, const akin_page_options *options) {
    return document_begin_with(stream, options, (page_assets){page_script, page_style, ""});
}

document document_begin_with(FILE *stream, const akin_page_options *options, page_assets assets) {
    document d = {stream, options ? *options : (akin_page_options){0}, 0, assets.script};
    put(&d, AKIN_PAGE_START
        "<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'");
    put(&d, assets.permissions);
    put_permission(&d, "script-src", assets.script);
    put_permission(&d, "style-src", assets.style);
    put(&d, "\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>akin</title>\n<style>");
    put(&d, assets.style);
    put(&d, "</style>\n<body>\n<p id=\"waiting\">This report opens in a browser that runs "
            "JavaScript. If nothing appears there, the file is incomplete.</p>\n");
    return d;
}

/* In a script element, only "</" and "<!" mean anything to HTML. JSON has "<" only in strings. */
static int append_inert(const char *bytes, size_t length, void *out) {
    const char *end = bytes + length;
    for (const char *at = bytes; (at = memchr(at, '<', end - at));) {
        if (++at < end && *at != '/' && *at != '!') continue;
        g_string_append_len(out, bytes, at - 1 - bytes);
        g_string_append(out, "\\u003c");
        bytes = at;
    }
    g_string_append_len(out, bytes, end - bytes);
    return 0;
}

/* Takes `value`. */
static char *element_of(const char *id, json_t *value) {
    GString *out = g_string_sized_new(4096);
    g_string_printf(out, "<script type=\"application/json\" id=\"%s\">", id);
    json_dump_callback(value, append_inert, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(value);
    return g_string_free(g_string_append(out, "</script>\n"), FALSE);
}

typedef struct {
    const char *name;
    record_maker *make;
    void *context;
    size_t first;
    char *elements[RECORDS_AT_ONCE];
} batch;

static void make_element(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    batch *b = context;
    g_autofree char *id = g_strdup_printf("%s-%zu", b->name, b->first + index);
    json_t *record = b->make(b->context, b->first + index);
    b->elements[index] = record ? element_of(id, record) : NULL;
}

void document_add_records(document *d, const char *name, size_t count, record_maker *make,
                          void *context) {
    for (batch b = {name, make, context, 0, {0}}; b.first < count && !d->error_number;
         b.first += RECORDS_AT_ONCE) {
        parallel_loop loop = {
            .count = MIN(count - b.first, RECORDS_AT_ONCE), .context = &b, .each = make_element};
        parallel_run(&loop, &(akin_options){.jobs = d->options.jobs});
        for (size_t i = 0; i < loop.count; i++) {
            if (b.elements[i]) put(d, b.elements[i]);
            g_free(b.elements[i]);
        }
    }
}

akin_status document_end(document *d, json_t *report, akin_error *err) {
    json_object_update_new(report, json_pack("{ss so* so*}", "version", akin_version(), "title",
                                             escaped_json(d->options.title), "command",
                                             escaped_json(d->options.command)));
    g_autofree char *element = element_of("report", report);
    put(d, element);
    put(d, "<script type=\"module\">");
    put(d, d->script);
    put(d, "</script>\n");
    if (!d->error_number && fflush(d->stream) != 0) d->error_number = errno;
    if (!d->error_number) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the HTML report: %s", g_strerror(d->error_number));
}

json_t *page_notices(const akin_notice *notices, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("[oo]", escaped_json(notices[i].path),
                                              escaped_json(notices[i].reason)));
    return list;
}

void page_append_numbers(json_t *array, const json_int_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) json_array_append_new(array, json_integer(numbers[i]));
}
