/* Recognises tests, by the customs of the common frameworks. */
#include "represent/source/marking.h"

static const char *const folders[] = {"test",     "tests",     "testdata",  "testsuite",
                                      "unittest", "unittests", "__tests__", "__mocks__",
                                      "e2e",      "fixtures",  NULL};
static const char *const first_words[] = {"test_", "test-", "test.", "tests.", "conftest.", NULL};
static const char *const last_words[] = {"_test", "_tests", "_unittest", "_spec", "-test", "-spec",
                                         ".test", ".tests", ".spec",     ".cy",   NULL};
static const char *const last_capitalised[] = {"Test", "Tests", "TestCase", "TestFixtures", NULL};

static bool any_fits(gboolean (*fits)(const char *, const char *), const char *name,
                     const char *const *words) {
    while (*words && !fits(name, *words)) words++;
    return *words;
}

static bool ends_as_test(const char *name, const char *lower) {
    return any_fits(g_str_has_suffix, lower, last_words) ||
           any_fits(g_str_has_suffix, name, last_capitalised);
}

/* Some names hold tests only in some languages: java.security.spec holds none. */
static bool is_test_folder(const char *name, const char *family) {
    if (strcmp(name, "spec") == 0)
        return g_strv_contains((const char *[]){"ruby", "javascript", "lua", NULL}, family);
    if (strcmp(name, "t") == 0)
        return g_strv_contains((const char *[]){"perl", "bash", "c", NULL}, family);
    return g_strv_contains(folders, name);
}

static bool path_is_test(const char *path, const language *lang) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *lower = g_ascii_strdown(*part, -1);
        if (part[1] && is_test_folder(lower, lang->about.family)) return true;
        if (!part[1] && any_fits(g_str_has_prefix, lower, first_words)) return true;
        char *extension = part[1] ? NULL : strrchr(lower, '.');
        if (extension) *extension = (*part)[extension - lower] = '\0';
        if (ends_as_test(*part, lower)) return true;
    }
    return false;
}

/* Marks the item that starts at `i`: up to its semicolon, or the end of its block. */
static uint32_t mark_item(source *s, uint32_t i) {
    for (int depth = 0; i < s->count;) {
        uint8_t shape = s->shapes[i];
        s->marks[i++] |= MARK_TEST;
        depth += shape_opens(shape) - shape_closes(shape);
        if (depth <= 0 && (shape == SHAPE_CLOSE_CURLY || shape == SHAPE_SEMICOLON)) break;
    }
    return i;
}

static bool starts_inline_test(const source *s, uint32_t i) {
    if (s->shapes[i] == SHAPE_HASH)
        return source_reads(s, i, "#[cfg(test)]") || source_reads(s, i, "#[test]");
    return s->shapes[i + 1] == SHAPE_STRING && s->shapes[i + 2] == SHAPE_OPEN_CURLY &&
           source_reads(s, i, "test ");
}

void mark_tests(source *s, const char *path_in_tree) {
    s->is_test = path_is_test(path_in_tree, s->lang);
    if (s->is_test)
        for (uint32_t i = 0; i < s->count; i++) s->marks[i] |= MARK_TEST;
    const char *name = s->lang->about.name;
    if (s->is_test || (strcmp(name, "rust") != 0 && strcmp(name, "zig") != 0)) return;
    for (uint32_t i = 0; i < s->count;)
        i = starts_inline_test(s, i) ? mark_item(s, i) : statement_end(s, i);
}
