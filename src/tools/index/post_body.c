#include "tools/index/post_body.h"

#include "syntax/languages.h"

#include <libxml/HTMLparser.h>
#include <string.h>

typedef struct {
    post_body body;
    int depth; /* Of the <pre> elements that are open. */
} reader;

static const akin_language *marked_language(const xmlChar **attributes) {
    for (; attributes && *attributes; attributes += 2) {
        const char *value = (const char *)attributes[1];
        const char *mark = value ? strstr(value, "lang-") : NULL;
        if (!mark || !g_str_equal(*attributes, "class")) continue;
        mark += strlen("lang-");
        g_autofree char *name = g_strndup(mark, strcspn(mark, " "));
        return language_named(name);
    }
    return NULL;
}

static void add_space(GString *prose) {
    if (prose->len && prose->str[prose->len - 1] != ' ') g_string_append_c(prose, ' ');
}

static GString *open_code(const reader *r) {
    return r->body.blocks.at[r->body.blocks.count - 1].code;
}

static void start_element(void *context, const xmlChar *name, const xmlChar **attributes) {
    reader *r = context;
    if (g_strv_contains((const char *[]){"p", "br", "li", "td", "pre", NULL}, (const char *)name))
        add_space(r->body.prose);
    if (g_str_equal(name, "br") && r->depth) g_string_append_c(open_code(r), '\n');
    if (g_str_equal(name, "pre") && !r->depth++)
        *list_push(&r->body.blocks) = (code_block){g_string_new(NULL), marked_language(attributes)};
}

static void end_element(void *context, const xmlChar *name) {
    reader *r = context;
    if (g_str_equal(name, "pre") && r->depth) r->depth--;
}

static void add_text(void *context, const xmlChar *text, int length) {
    reader *r = context;
    if (r->depth) {
        g_string_append_len(open_code(r), (const char *)text, length);
        return;
    }
    for (int i = 0; i < length; i++) {
        if (g_ascii_isspace(text[i]))
            add_space(r->body.prose);
        else
            g_string_append_c(r->body.prose, (char)text[i]);
    }
}

post_body post_body_read(const char *html) {
    reader r = {.body.prose = g_string_new(NULL)};
    htmlParserCtxtPtr parser = htmlNewParserCtxt();
    *parser->sax = (htmlSAXHandler){.startElement = start_element,
                                    .endElement = end_element,
                                    .characters = add_text,
                                    .ignorableWhitespace = add_text};
    parser->userData = &r;
    htmlCtxtReadMemory(parser, html, (int)strlen(html), NULL, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
    htmlFreeParserCtxt(parser);
    g_string_truncate(r.body.prose, strlen(g_strchomp(r.body.prose->str)));
    return r.body;
}

void post_body_clear(post_body *body) {
    g_string_free(body->prose, TRUE);
    for (size_t i = 0; i < body->blocks.count; i++) g_string_free(body->blocks.at[i].code, TRUE);
    g_free(body->blocks.at);
}
