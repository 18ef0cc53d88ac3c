/* Only what is plainly a tag or a character reference is taken for markup, so code that an editor
 * failed to escape, such as `#include <stdio.h>`, stays whole. An HTML parser would drop it. */
#include "input/typed.h"

#include <stdlib.h>
#include <string.h>

static void *compile_markup(G_GNUC_UNUSED void *unused) {
    return g_regex_new(
        "(?:(?<break><br\\b[^<>]*+>)|"
        "(?<block></?(?:p|div|pre|li|tr|h\\d|blockquote)(?:[\\s\\xC2][^<>]*+)?>))\\n?|"
        "</?[a-z][a-z\\d:]*+(?:[\\s\\xC2][^<>]*+|/)?>|<![^<>]*+>|"
        "(?<space>&nbsp;|&#160;|&#xa0;|\\xC2\\xA0)|"
        "&(?<name>lt|gt|amp|quot|apos);|&#(?<number>\\d{1,7}|x[\\da-f]{1,6});",
        G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
}

/* Where the group starts, or NULL if it took no part. */
static const char *group_start(const GMatchInfo *match, const char *name) {
    int start = -1;
    g_match_info_fetch_named_pos(match, name, &start, NULL);
    return start < 0 ? NULL : g_match_info_get_string(match) + start;
}

static gunichar character_of(const char *name, const char *number) {
    static const char *const names[] = {"<lt", ">gt", "&am", "\"qu", "'ap"};
    for (size_t i = 0; name && i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strncasecmp(name, names[i] + 1, 2) == 0) return (gunichar)*names[i];
    if (!number) return 0;
    bool is_hex = !g_ascii_isdigit(*number);
    return (gunichar)strtoul(number + is_hex, NULL, is_hex ? 16 : 10);
}

static gboolean replace(const GMatchInfo *match, GString *out, G_GNUC_UNUSED void *unused) {
    bool is_in_line = out->len && out->str[out->len - 1] != '\n';
    gunichar c = character_of(group_start(match, "name"), group_start(match, "number"));
    if (group_start(match, "break") || (is_in_line && group_start(match, "block"))) c = '\n';
    if (group_start(match, "space")) c = ' ';
    if (c && c != '\r' && g_unichar_validate(c)) g_string_append_unichar(out, c);
    return FALSE;
}

#define FIELD_START "\nSubmission Field:\n"
#define FIELD_END "\nComments:\n"

bool typed_is_in_receipt(const GString *receipt) {
    const char *field = strstr(receipt->str, FIELD_START);
    return field ? !g_str_has_prefix(field, FIELD_START "There is no ")
                 : strstr(receipt->str, ":\n<") != NULL;
}

/* Drops what the platform put around it. In a translated receipt, only the markup shows that. */
static void keep_field(GString *text) {
    const char *start = strstr(text->str, FIELD_START), *end;
    if (start) {
        start += strlen(FIELD_START);
        end = g_strrstr(start, FIELD_END);
    } else {
        const char *title = strstr(text->str, "</title>"); /* Canvas repeats it as a heading. */
        start = title ? strstr(title, "</h1>") : NULL;
        if (!start) start = strchr(text->str, '<');
        if (!start) return;
        if ((end = strrchr(start, '>'))) end++;
    }
    if (end) g_string_truncate(text, end - text->str);
    g_string_erase(text, 0, start - text->str);
}

void typed_text_convert(GString *text) {
    keep_field(text);
    static GOnce once = G_ONCE_INIT;
    g_autofree char *plain = g_regex_replace_eval(g_once(&once, compile_markup, NULL), text->str,
                                                  (gssize)text->len, 0, 0, replace, NULL, NULL);
    if (plain) g_string_assign(text, plain + strspn(plain, "\n"));
}
