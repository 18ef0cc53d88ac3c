#include "compare/search/doc.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static char *copy_unless_empty(const char *text, size_t length) {
    char *copy = g_strstrip(g_strndup(text, length));
    if (!*copy) g_clear_pointer(&copy, g_free);
    return copy;
}

void read_doc(char **title, char **text, const char *comment, size_t length) {
    const char *at = comment, *end = comment + length;
    if (length > 1 && strchr("rRuU", *at) && strchr("\"'", at[1])) at++;
    g_autoptr(GString) prose = g_string_new(NULL);
    size_t paragraph = 0; /* Where the first one ends. */
    while (at < end) {
        const char *line_end = memchr(at, '\n', end - at);
        if (!line_end) line_end = end;
        const char *last = line_end;
        while (at < last && strchr(" \t/*#!\"'-=;|", *at)) at++;
        while (at < last && strchr(" \t/*#\"'-=", last[-1])) last--;
        if (!paragraph && (at == last || *at == '@')) paragraph = prose->len;
        if (at < last) g_string_append_c(g_string_append_len(prose, at, last - at), ' ');
        at = line_end + 1;
    }
    if (!paragraph) paragraph = prose->len;
    const char *stop = g_strstr_len(prose->str, (gssize)paragraph, ". ");
    size_t cut = stop ? (size_t)(stop + 1 - prose->str) : paragraph;
    *title = copy_unless_empty(prose->str, cut);
    *text = copy_unless_empty(prose->str + cut, prose->len - cut);
}
