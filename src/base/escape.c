#include "base/escape.h"

#include <string.h>

#include <stdbool.h>

static bool is_visible(gunichar c) {
    GUnicodeType type = g_unichar_type(c);
    return type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT &&
           type != G_UNICODE_LINE_SEPARATOR && type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

unsigned escape_character(GString *out, const char **at) {
    const char *start = *at;
    gunichar c = g_utf8_get_char_validated(start, -1);
    bool valid = g_unichar_validate(c);
    *at = valid ? g_utf8_next_char(start) : start + 1;
    if (valid && is_visible(c)) {
        g_string_append_len(out, start, *at - start);
        return g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    size_t before = out->len;
    if (c == '\t' || c == '\n' || c == '\r')
        g_string_append(out, c == '\t' ? "\\t" : c == '\n' ? "\\n" : "\\r");
    else if (!valid || c < 0x80)
        g_string_append_printf(out, "\\x%02X", (guchar)*start);
    else
        g_string_append_printf(out, "\\u{%04X}", c);
    return out->len - before;
}

void escape_text(GString *out, const char *text) {
    while (*text) escape_character(out, &text);
}

size_t escape_name(GString *out, const char *name) {
    size_t columns = 0;
    while (*name) {
        if (*name == '\\') {
            g_string_append_c(out, '\\');
            columns++;
        }
        columns += escape_character(out, &name);
    }
    return columns;
}

void quote_for_csv(GString *cell) {
    /* A spreadsheet would run a cell that starts like a formula. */
    char first = cell->str[strspn(cell->str, " \t\n")];
    if (first && strchr("=+-@", first)) g_string_prepend_c(cell, '\'');
    if (!strpbrk(cell->str, ",;\"\n\t")) return;
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_c(g_string_prepend_c(cell, '"'), '"');
}
