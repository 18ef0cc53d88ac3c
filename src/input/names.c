#include "input/names.h"

#include "input/jsonl.h"
#include "syntax/languages.h"

#include <glib.h>
#include <string.h>

bool has_extension(const char *name, const char *extensions) {
    const char *dot = strrchr(name, '.');
    size_t wanted = dot ? strlen(dot + 1) : 0;
    for (size_t length; wanted && *extensions; extensions += length + (extensions[length] == ' ')) {
        length = strcspn(extensions, " ");
        if (length == wanted && g_ascii_strncasecmp(extensions, dot + 1, length) == 0) return true;
    }
    return false;
}

char *name_less_extension(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? g_strndup(name, dot - name) : g_strdup(name);
}

char *name_before_upload(const char *name) {
    char *before = g_strdup(name);
    for (char *dot; (dot = strrchr(before, '.')) && has_extension(before, "txt text");) *dot = '\0';
    size_t end = strlen(before);
    while (end && strchr(" (0123456789)-_.", before[end - 1])) end--;
    /* Digits alone may belong to the extension, as in main.f90 or song.m4. */
    before[end + strspn(before + end, "0123456789")] = '\0';
    return before;
}

bool names_an_archive(const char *name) {
    static const char archives[] = "zip zipx tar tgz tbz tbz2 txz gz bz2 xz zst lz4 7z rar jar";
    if (has_extension(name, archives)) return !jsonl_is_named(name);
    if (strchr(name, '.') == strrchr(name, '.') || language_of_path(name)) return false;
    g_autofree char *inner = name_less_extension(name);
    return has_extension(inner, "zip 7z rar");
}

bool names_a_notebook(const char *name) { return has_extension(name, "ipynb"); }

const akin_language *language_of_version(const char *word) {
    const akin_language *language = language_named(word);
    g_autofree char *bare = g_strndup(word, strcspn(word, "0123456789- "));
    return language ? language : language_named(bare);
}

bool names_code(const char *name) {
    return language_of_path(name) || names_a_notebook(name) || names_an_archive(name);
}
