#include "tools/index/dump.h"

#include "base/error.h"
#include "input/names.h"
#include "input/unpack.h"

#include <archive_entry.h>
#include <libxml/parser.h>
#include <string.h>
#include <sys/stat.h>

/* libxml2 gives five pointers for an attribute. */
enum { NAME, VALUE = 3, VALUE_END, FIELDS };

struct dump_row {
    const xmlChar **attributes;
    size_t count;
};

char *dump_attribute(const dump_row *row, const char *name) {
    for (size_t i = 0; i < row->count; i++) {
        const xmlChar **a = row->attributes + FIELDS * i;
        if (g_str_equal(a[NAME], name)) return g_strndup((char *)a[VALUE], a[VALUE_END] - a[VALUE]);
    }
    return NULL;
}

/* NULL unless `path` is a dump that was unpacked. The caller frees it. */
static char *posts_in_folder(const char *path) {
    char *inside = g_build_filename(path, "Posts.xml", NULL);
    if (!g_file_test(inside, G_FILE_TEST_IS_REGULAR)) g_clear_pointer(&inside, g_free);
    return inside;
}

static bool is_found(int status) { return status == ARCHIVE_OK || status == ARCHIVE_WARN; }

/* Leaves the reader at the posts, and returns whether there are any. */
static bool find_posts(struct archive *reader, const char *path) {
    archive_read_support_format_7zip(reader);
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    unpack_enable_compressions(reader);
    g_autofree char *inside = posts_in_folder(path);
    if (inside) path = inside;
    if (archive_read_open_filename(reader, g_str_equal(path, "-") ? NULL : path, 1 << 16))
        return false;
    for (struct archive_entry *member; is_found(archive_read_next_header(reader, &member));) {
        if (archive_format(reader) == ARCHIVE_FORMAT_RAW) return true;
        const char *name = archive_entry_pathname(member);
        if (name && !g_ascii_strcasecmp(path_last_part(name), "Posts.xml")) return true;
    }
    return false;
}

bool holds_posts(const char *path) {
    struct stat file;
    g_autofree char *inside = posts_in_folder(path);
    if (inside || g_str_equal(path, "-")) return true;
    if (stat(path, &file) != 0 || S_ISDIR(file.st_mode)) return false;
    g_autofree char *inner = name_less_extension(path);
    if (has_extension(has_extension(path, "gz bz2 xz zst lz4") ? inner : path, "xml")) return true;
    if (!S_ISREG(file.st_mode)) return true;
    if (!has_extension(path, "7z")) return false;
    struct archive *reader = archive_read_new();
    bool found = find_posts(reader, path);
    archive_read_free(reader);
    return found;
}

typedef struct {
    struct archive *archive;
    xmlParserCtxtPtr parser;
    bool (*visit)(const dump_row *, void *context);
    void *context;
    bool has_root, has_ended;
    char *fault;
} stream;

static int read_bytes(void *context, char *buffer, int size) {
    stream *s = context;
    if (s->fault || s->has_ended) return 0;
    la_ssize_t got = archive_read_data(s->archive, buffer, size);
    if (got < 0) s->fault = g_strdup(unpack_error(s->archive));
    return (int)MAX(got, 0);
}

/* Some dumps refer to control characters, which XML forbids. Those are dropped. */
static void note_error(void *context, xmlErrorPtr error) {
    stream *s = context;
    if (s->fault || s->has_ended || error->level < XML_ERR_ERROR) return;
    if (error->code == XML_ERR_INVALID_CHAR && strstr(error->message, "CharRef")) return;
    s->fault = g_strchomp(g_strdup_printf("line %d: %s", error->line, error->message));
}

static void start_element(void *context, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                          G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int namespace_count,
                          G_GNUC_UNUSED const xmlChar **namespaces, int count,
                          G_GNUC_UNUSED int defaulted, const xmlChar **attributes) {
    stream *s = context;
    if (s->fault || s->has_ended) return;
    if (!s->has_root && !g_str_equal(name, "posts"))
        s->fault = g_strdup("it does not start with <posts>");
    else if (g_str_equal(name, "row"))
        s->has_ended = !s->visit(&(dump_row){attributes, count}, s->context);
    s->has_root = true;
}

akin_status dump_read(const char *path, bool (*visit)(const dump_row *, void *context),
                      void *context, akin_error *err) {
    stream s = {.archive = archive_read_new(), .visit = visit, .context = context};
    if (find_posts(s.archive, path)) {
        /* With no handler for declarations, no entity is defined and nothing is fetched. */
        xmlSAXHandler handler = {
            .initialized = XML_SAX2_MAGIC, .startElementNs = start_element, .serror = note_error};
        s.parser =
            xmlCreateIOParserCtxt(&handler, &s, read_bytes, NULL, &s, XML_CHAR_ENCODING_NONE);
        xmlCtxtUseOptions(s.parser, XML_PARSE_RECOVER | XML_PARSE_NOENT | XML_PARSE_NONET |
                                        XML_PARSE_IGNORE_ENC);
        xmlParseDocument(s.parser);
        xmlFreeDoc(s.parser->myDoc);
        xmlFreeParserCtxt(s.parser);
    } else {
        s.fault = g_strdup(archive_errno(s.archive) ? unpack_error(s.archive) : "it is empty");
    }
    archive_read_free(s.archive);
    g_autofree char *fault = s.fault;
    if (!fault) return AKIN_OK;
    return fail(err, AKIN_EINVAL, "cannot read %s as a Posts.xml (%s), so nothing was added",
                g_str_equal(path, "-") ? "standard input" : path, fault);
}
