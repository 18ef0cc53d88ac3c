/* Globs become one regular expression, which is matched against "/PATH", with another slash after
 * a folder. It takes bytes, as a path need not be UTF-8. */
#include "base/error.h"

#include <string.h>

static void append_byte(GString *out, char byte) {
    g_string_append_printf(out, "\\x%02x", (guchar)byte);
}

/* Returns the last character of the class that starts at `at`. */
static const char *append_class(GString *out, const char *at, const char *end) {
    bool negated = at[1] == '!' || at[1] == '^';
    g_string_append(out, negated ? "[^/" : "[");
    for (at += 1 + negated; at < end; at++)
        if (*at == '-')
            g_string_append_c(out, '-');
        else
            append_byte(out, *at);
    g_string_append_c(out, ']');
    return end;
}

static void append_glob(GString *out, const char *glob) {
    if (g_str_has_prefix(glob, "./")) glob++;
    if (*glob != '/') g_string_append(out, ".*/");
    int open_braces = 0;
    for (const char *at = glob; *at; at++) {
        const char *class_end = *at == '[' && at[1] ? strchr(at + 2, ']') : NULL;
        if (g_str_has_prefix(at, "**/")) {
            g_string_append(out, "(?:.*/)?");
            at += 2;
        } else if (*at == '*') {
            g_string_append(out, at[1] == '*' ? ".*" : "[^/]*");
            at += strspn(at, "*") - 1;
        } else if (*at == '?') {
            g_string_append(out, "[^/][\\x80-\\xbf]*+");
        } else if (class_end) {
            at = append_class(out, at, class_end);
        } else if (*at == '{' || (open_braces && strchr(",}", *at))) {
            g_string_append(out, *at == '{' ? "(?:" : *at == ',' ? "|" : ")");
            open_braces += (*at == '{') - (*at == '}');
        } else {
            at += *at == '\\' && at[1];
            append_byte(out, *at);
        }
    }
    if (!g_str_has_suffix(glob, "/")) g_string_append(out, "(?:/|\\z)");
}

static GRegex *compile(const char *const *patterns, size_t count) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        append_glob(g_string_append(source, i ? "|" : ""), patterns[i]);
    return g_regex_new(source->str, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
}

akin_status akin_globs_new(akin_globs **out, const char *const *patterns, akin_error *err) {
    *out = NULL;
    size_t count = 0;
    for (; patterns && patterns[count]; count++) {
        g_autoptr(GRegex) alone = *patterns[count] ? compile(patterns + count, 1) : NULL;
        if (!alone) return fail(err, AKIN_EINVAL, "\"%s\" is not a glob", patterns[count]);
    }
    if (count) *out = (akin_globs *)compile(patterns, count);
    return *out || !count ? AKIN_OK : fail(err, AKIN_EINVAL, "%zu globs are too many", count);
}

void akin_globs_free(akin_globs *globs) {
    if (globs) g_regex_unref((GRegex *)globs);
}

bool akin_globs_match(const akin_globs *globs, const char *path, bool is_folder) {
    if (!globs) return false;
    g_autofree char *subject = g_strconcat("/", path, is_folder ? "/" : "", NULL);
    return g_regex_match((const GRegex *)globs, subject, 0, NULL);
}
