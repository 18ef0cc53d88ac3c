/* Reads the table of options. It lists no choices, which would repeat the setters: an option's
 * choices are the words of its help, and the names of methods, that its setter accepts. */
#include "manual.h"

#include <string.h>

#define A_WORD "[a-z][a-z0-9-]*"

const option_row **options_of(const verb *v) {
    GPtrArray *rows = g_ptr_array_new();
    for (size_t i = 0; option_parts[i]; i++)
        for (const option_row *o = option_parts[i]; o->name; o++)
            if (o->verbs & v->options) g_ptr_array_add(rows, (void *)o);
    g_ptr_array_add(rows, NULL);
    return (const option_row **)g_ptr_array_free(rows, FALSE);
}

GStrv spellings_of(const option_row *o) {
    GStrv spellings = g_new0(char *, 3), next = spellings;
    if (o->letter) *next++ = g_strdup_printf("-%c", o->letter);
    if (*o->name) *next = g_strconcat("--", o->name, NULL);
    return spellings;
}

static bool accepts(const option_row *o, const char *word) {
    settings s = {0};
    bool accepted = o->set(o->name, word, &s, NULL);
    settings_clear(&s);
    return accepted;
}

/* The different words of `text`; unless `judge` is NULL, only those that it accepts. */
static values words_in(const char *text, const option_row *judge) {
    g_auto(GStrv) pieces = g_regex_split_simple("(" A_WORD ")", text, 0, 0);
    g_autofree const char **words = g_new0(const char *, 1);
    for (guint i = 1; i < g_strv_length(pieces); i += 2)
        if (!g_strv_contains(words, pieces[i]) && !g_str_equal(pieces[i], "or") &&
            (!judge || accepts(judge, pieces[i])))
            append_word(&words, pieces[i]);
    g_autofree char *joined = g_strjoinv(" ", (char **)words);
    return (values){*words ? WORDS : ANY_TEXT, g_intern_string(joined)};
}

/* The names or the variants of the methods that answer the verb's question. */
static void append_methods(GString *text, const verb *v, bool variants) {
    const akin_method *m;
    for (size_t i = 0; (m = akin_method_at(i)); i++) {
        if (v->options == (m->question == AKIN_WAS_IT_COPIED ? FOR_CLONES : FOR_CHECK)) continue;
        const char *const *word = variants ? m->variants : (const char *const[]){m->name, NULL};
        while (word && *word) g_string_append_printf(text, " %s", *word++);
    }
}

static void append_languages(GString *text) {
    for (size_t i = 0; akin_language_at(i); i++)
        g_string_append_printf(text, " %s", akin_language_at(i)->name);
}

values values_of_option(const verb *v, const option_row *o) {
    if (g_regex_match_simple("FILE|PATH|MODEL|INDEX", o->value, 0, 0)) return (values){FILES, ""};
    if (g_str_equal(o->value, "DIR")) return (values){FOLDERS, ""};
    g_autoptr(GString) text = g_string_new(NULL);
    if (g_str_equal(o->name, "lang") || g_str_equal(o->value, "LANGUAGE")) {
        append_languages(text);
    } else if (g_str_equal(o->name, "variant")) {
        append_methods(text, v, true);
    } else if (!accepts(o, "nonsense")) {
        g_string_append(text, o->help);
        append_methods(text, v, false);
    }
    return words_in(text->str, o);
}

values values_of_first_operand(const verb *v) {
    if (!v->operands) return (values){ANY_TEXT, ""};
    if (g_str_has_prefix(v->operands, "ACTION")) return words_in(strchr(v->summary, ':'), NULL);
    if (!g_str_has_prefix(v->operands, "METHOD")) return (values){FILES, ""};
    g_autoptr(GString) text = g_string_new("knowledge vectors");
    append_methods(text, v, false);
    return words_in(text->str, NULL);
}
