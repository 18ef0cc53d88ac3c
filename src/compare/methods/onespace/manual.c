/* A name is described by the first paragraph after the element that has it as its `id`, as in
 * Javadoc and Sphinx, or on the page that is called after it. */
#include "compare/methods/onespace/manual.h"

#include "base/error.h"
#include "base/parallel.h"
#include "compare/methods/onespace/words.h"

#include <errno.h>
#include <fts.h>
#include <libxml/HTMLparser.h>
#include <zlib.h>

enum { LARGEST_PAGE = 64 << 20, ENTRY_BYTES = 200, MOST_NAMES = 16 };

typedef struct {
    GString *text, *entries;
    GPtrArray *names; /* Those that wait for a description. The first is the page's own. */
} scribe;

/* Of "os.path.join" and "charAt(int)", the last word before any bracket. */
static void await_description(scribe *s, const char *name) {
    const char *end = name + strcspn(name, "("), *start = end;
    while (start > name && start[-1] != '.') start--;
    for (const char *c = start; c < end; c++)
        if (!g_ascii_isalnum(*c) && *c != '_') return;
    GString *word = g_string_new(NULL);
    write_word(word, start, end - start);
    if (s->names->len == MOST_NAMES) g_ptr_array_remove_index(s->names, 1);
    if (word->len) g_ptr_array_add(s->names, g_strdup(word->str));
    g_string_free(word, TRUE);
}

/* Ends a paragraph that started at that place of the text. */
static void describe(scribe *s, size_t start) {
    size_t length = MIN(s->text->len - start, ENTRY_BYTES);
    while (length && !g_ascii_isspace(s->text->str[start + length - 1])) length--;
    if (!length) return;
    for (size_t i = 0; i < s->names->len; i++) {
        g_string_append(s->entries, s->names->pdata[i]);
        end_sentence(g_string_append_len(s->entries, s->text->str + start, (gssize)length));
    }
    g_ptr_array_set_size(s->names, 0);
}

static const char *attribute_of(const xmlNode *n, const char *name) {
    const xmlAttr *a = n->type == XML_ELEMENT_NODE ? xmlHasProp(n, BAD_CAST name) : NULL;
    return a && a->children && a->children->content ? (const char *)a->children->content : "";
}

static bool is_element(const xmlNode *n, const char *name) {
    return n->type == XML_ELEMENT_NODE && xmlStrEqual(n->name, BAD_CAST name);
}

static bool is_furniture(const xmlNode *n) {
    return is_element(n, "head") || is_element(n, "script") || is_element(n, "style") ||
           is_element(n, "nav") || is_element(n, "footer") ||
           strstr(attribute_of(n, "class"), "navbar") ||
           strcmp(attribute_of(n, "role"), "navigation") == 0;
}

/* libxml2 limits the depth. */
static void read_nodes(scribe *s, const xmlNode *n) {
    for (; n; n = n->next) {
        if (n->type == XML_TEXT_NODE && n->content) {
            g_autofree char *valid = g_utf8_make_valid((const char *)n->content, -1);
            write_words(s->text, valid, strlen(valid));
        }
        if (n->type != XML_ELEMENT_NODE || is_furniture(n)) continue;
        size_t start = s->text->len;
        await_description(s, attribute_of(n, "id"));
        read_nodes(s, n->children);
        if (is_element(n, "p") || strcmp(attribute_of(n, "class"), "block") == 0)
            describe(s, start);
    }
}

static void read_html(scribe *s, const char *text) {
    htmlDocPtr page = htmlReadDoc(BAD_CAST text, NULL, "UTF-8",
                                  HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                      HTML_PARSE_NONET | HTML_PARSE_COMPACT);
    if (page) read_nodes(s, xmlDocGetRootElement(page));
    xmlFreeDoc(page);
}

static void read_roff(scribe *s, const char *text) {
    const char *section = strstr(text, "\n.SH DESCRIPTION");
    g_autoptr(GRegex) markup = g_regex_new(
        "^[.'](SH.*|\\w*)|\\\\(\".*|[f*]?(\\[.*?\\]|\\(..)|[f*]?.)", G_REGEX_MULTILINE, 0, NULL);
    const char *parts[] = {text, section ? section : text + strlen(text), text + strlen(text)};
    for (size_t i = 0; i < 2; i++) {
        size_t start = s->text->len;
        g_autofree char *plain =
            g_regex_replace_literal(markup, parts[i], parts[i + 1] - parts[i], 0, " ", 0, NULL);
        if (plain) write_words(s->text, plain, strlen(plain));
        if (i) describe(s, start);
    }
}

static void read_plain(scribe *s, const char *text) {
    write_words(s->text, text, strlen(text));
    describe(s, 0);
}

typedef void page_reader(scribe *s, const char *text);

/* NULL if the file is no page. */
static page_reader *reader_for(const char *path) {
    static const struct {
        const char *ending;
        page_reader *read;
    } kinds[] = {{"[.]x?html?([.]gz)?$", read_html},
                 {"[.][1-9][a-z]*([.]gz)?$", read_roff},
                 {"[.](txt|md|rst)([.]gz)?$", read_plain}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_regex_match_simple(kinds[i].ending, path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return kinds[i].read;
    return NULL;
}

/* NULL if it cannot be read, or is too large. */
static char *load(const char *path) {
    gzFile file = gzopen(path, "rb");
    if (!file) return NULL;
    g_autoptr(GString) bytes = g_string_new(NULL);
    char piece[1 << 16];
    int count;
    while ((count = gzread(file, piece, sizeof piece)) > 0 && bytes->len <= LARGEST_PAGE)
        g_string_append_len(bytes, piece, count);
    return gzclose(file) == Z_OK && !count ? g_utf8_make_valid(bytes->str, (gssize)bytes->len)
                                           : NULL;
}

static void read_page(void *pages, G_GNUC_UNUSED void *scratch, size_t index) {
    manual_page *page = (manual_page *)pages + index;
    g_autofree char *text = load(page->path);
    if (!text) return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    scribe s = {g_string_new(NULL), g_string_new(NULL), names};
    g_autofree char *name = g_path_get_basename(page->path);
    name[strcspn(name, ".")] = '\0';
    await_description(&s, name);
    reader_for(page->path)(&s, text);
    end_sentence(s.text);
    page->text = g_string_free(s.text, FALSE);
    page->entries = g_string_free(s.entries, FALSE);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Moves `*source` past the language's name, if it starts with one. */
static const akin_language *take_language(const char **source) {
    size_t length = strcspn(*source, "=");
    const akin_language *lang = NULL;
    for (size_t i = 0; (*source)[length] && (lang = akin_language_at(i)); i++)
        if (!g_ascii_strncasecmp(*source, lang->name, length) && !lang->name[length]) break;
    if (lang) *source += length + 1;
    return lang;
}

/* Links below the path are not followed: in a manual, they are other names of a page. */
static akin_status find_pages(manual *m, const char *path, akin_error *err) {
    const akin_language *lang = take_language(&path);
    size_t before = m->count;
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                         by_name);
    akin_status status =
        tree ? AKIN_OK : fail(err, AKIN_EIO, "cannot read %s: %s", path, g_strerror(errno));
    for (const FTSENT *e; !status && (e = fts_read(tree));) {
        if (e->fts_info == FTS_NS || e->fts_info == FTS_DNR || e->fts_info == FTS_ERR)
            status =
                fail(err, AKIN_EIO, "cannot read %s: %s", e->fts_path, g_strerror(e->fts_errno));
        if (e->fts_info == FTS_F && reader_for(e->fts_name))
            *list_push(m) = (manual_page){g_strdup(e->fts_path), .language = lang};
    }
    if (tree) fts_close(tree);
    if (status || m->count > before) return status;
    return fail(err, AKIN_EINVAL,
                "%s holds no documentation: HTML, manual pages, .txt, .md or .rst", path);
}

akin_status manual_read(manual *out, const char *const *sources, const akin_options *options,
                        akin_error *err) {
    *out = (manual){0};
    akin_status status = AKIN_OK;
    for (; sources && *sources && !status; sources++) status = find_pages(out, *sources, err);
    if (status || !out->count) return status;
    xmlInitParser();
    parallel_run(&(parallel_loop){"reading", out->count, out->at, .each = read_page}, options);
    for (size_t i = 0; i < out->count; i++)
        if (!out->at[i].text)
            return fail(err, AKIN_EIO, "%s cannot be read, is damaged or holds more than %d MB",
                        out->at[i].path, LARGEST_PAGE >> 20);
    return AKIN_OK;
}

void manual_clear(manual *m) {
    for (size_t i = 0; i < m->count; i++) {
        g_free(m->at[i].path);
        g_free(m->at[i].text);
        g_free(m->at[i].entries);
    }
    g_free(m->at);
}

bool page_is_for(const manual_page *page, const akin_language *lang) {
    return !page->language || strcmp(page->language->family, lang->family) == 0;
}
