/* The list of languages, which lives as long as the process. */
#include "syntax/language.h"

#include <string.h>

GKeyFile *language_keys(const language_source *source, size_t length) {
    GKeyFile *file = g_key_file_new();
    g_key_file_set_list_separator(file, ' ');
    g_autoptr(GError) error = NULL;
    /* The files are compiled in, so a mistake in one is a fault of the build. */
    if (!g_key_file_load_from_data(file, source->text, length, G_KEY_FILE_NONE, &error))
        g_error("languages/%s.ini: %s", source->name, error->message);
    return file;
}

/* Every run describes every language, so this reads no further than the first blank line. */
static void describe(language *lang, const language_source *source) {
    const char *end = strstr(source->text, "\n\n");
    size_t length = end ? (size_t)(end - source->text) : strlen(source->text);
    g_autoptr(GKeyFile) file = language_keys(source, length);
    char *family = g_key_file_get_value(file, "language", "family", NULL);
    char **extensions = g_key_file_get_string_list(file, "language", "extensions", NULL, NULL);
    lang->source = source;
    lang->aliases = g_key_file_get_string_list(file, "language", "aliases", NULL, NULL);
    lang->about = (akin_language){
        .name = source->name,
        .title = g_key_file_get_value(file, "language", "title", NULL),
        .family = family ? family : source->name,
        .extensions = (const char *const *)extensions,
        .parsed = source->grammar != NULL,
    };
    if (!lang->about.title || !extensions)
        g_error("languages/%s.ini needs a title and extensions", source->name);
}

static void *describe_all(void *unused) {
    (void)unused;
    language *all = g_new0(language, language_source_count);
    for (size_t i = 0; i < language_source_count; i++) describe(&all[i], &language_sources[i]);
    return all;
}

const akin_language *akin_language_at(size_t index) {
    static GOnce once = G_ONCE_INIT;
    const language *all = g_once(&once, describe_all, NULL);
    return index < language_source_count ? &all[index].about : NULL;
}

static bool is_listed(const char *const *list, const char *word) {
    while (list && *list && g_ascii_strcasecmp(*list, word) != 0) list++;
    return list && *list;
}

static const akin_language *with_extension(const char *extension) {
    const akin_language *lang;
    for (size_t i = 0; (lang = akin_language_at(i)); i++)
        if (is_listed(lang->extensions, extension)) return lang;
    return NULL;
}

const akin_language *language_named(const char *name) {
    const akin_language *lang;
    for (size_t i = 0; (lang = akin_language_at(i)); i++)
        if (is_listed((const char *[]){lang->name, lang->title, NULL}, name) ||
            is_listed((const char *const *)((const language *)lang)->aliases, name))
            return lang;
    return with_extension(name);
}

const akin_language *language_of_path(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? with_extension(dot + 1) : NULL;
}
