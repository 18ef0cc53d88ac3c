#include "anonymise/names.h"

#include "base/english.h"
#include "input/collection.h"
#include "syntax/languages.h"
#include "syntax/lexer.h"

#include <string.h>

enum { SHORTEST_NAME = 3, SHORTEST_NUMBER = 5, MOST_WORDS_OF_AUTHORS = 12 };

GHashTable *names_new(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); }

static char *plain_spelling(word_span word) {
    g_autofree char *valid = g_utf8_make_valid(word.start, word.end - word.start);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    char *ascii = g_str_to_ascii(lower, "C");
    if (!strchr(ascii, '?')) return ascii;
    g_free(ascii);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_ALL_COMPOSE);
}

bool names_have(GHashTable *names, word_span word) {
    g_autofree char *plain = plain_spelling(word);
    if (g_hash_table_contains(names, plain)) return true;
    size_t letters = strcspn(plain, "0123456789"); /* As in "doe2" or "s1234567". */
    if (!plain[letters]) return false;
    if (g_hash_table_contains(names, plain + letters)) return true;
    plain[letters] = '\0';
    return g_hash_table_contains(names, plain);
}

const char *after_author_label(const char *line, const char *end) {
    static GRegex *label;
    if (g_once_init_enter(&label))
        g_once_init_leave(
            &label,
            g_regex_new(
                "@author\\b|\\b(?:(?:written|created|made|submitted|coded) by|copyright)\\b|"
                "^\\W*(?:__author__|(?:full |first |last |student'?s? ?|user ?)?(?:auth?ors?|"
                "auteurs?|names?|naam|nom|nombre|nome|students?|partners?|team|members|by|id|"
                "number|login|e-?mail)(?: ?\\d|\\(s\\))?)\\s*[:=]",
                G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    int label_end = 0;
    if (!g_regex_match_full(label, line, end - line, 0, 0, &match, NULL)) return NULL;
    g_match_info_fetch_pos(match, 0, NULL, &label_end);
    return line + label_end;
}

void each_text(const akin_file *file, text_visitor *visit, void *context) {
    /* A class's own comment comes after a few tokens at most, such as a package's. */
    enum { HEADER_TOKENS = 3 };
    token_list tokens = {0};
    const language *lang = language_load(file->language);
    lex(&tokens, lang, file->text);
    g_autofree uint8_t *kinds = g_malloc(tokens.count);
    for (size_t i = 0; i < tokens.count; i++) kinds[i] = tokens.at[i].kind;
    mark_imports(&tokens, lang);
    for (size_t i = 0, code = 0; i < tokens.count; i++) {
        const token *t = &tokens.at[i];
        bool is_text =
            t->kind == TOKEN_COMMENT || (t->kind == TOKEN_STRING && t->starts_line && !code);
        code += !is_text && t->kind != TOKEN_IMPORT;
        if (kinds[i] != TOKEN_SYMBOL && kinds[i] != TOKEN_KEYWORD)
            visit(context, kinds[i], is_text && code <= HEADER_TOKENS, file->text + t->start,
                  file->text + t->end);
    }
    g_free(tokens.at);
}

static bool could_name(word_span w) {
    size_t length = w.end - w.start, digits = 0;
    while (digits < length && g_ascii_isdigit(w.start[digits])) digits++;
    return length >= (digits == length ? SHORTEST_NUMBER : SHORTEST_NAME);
}

static void add_words(GHashTable *set, const char *text) {
    for (word_span w = {.end = text}; text && next_word(&w, text + strlen(text));)
        if (could_name(w)) g_hash_table_add(set, plain_spelling(w));
}

static void add_authors(void *set, int kind, bool is_header, const char *start, const char *end) {
    for (const char *line = start, *stop; (is_header || kind == TOKEN_COMMENT) && line < end;
         line = stop + 1) {
        if (!(stop = memchr(line, '\n', end - line))) stop = end;
        word_span w = {.end = after_author_label(line, stop)};
        for (int i = 0; w.end && i < MOST_WORDS_OF_AUTHORS && next_word(&w, stop); i++)
            if (could_name(w) && !is_english(w.start, w.end - w.start))
                g_hash_table_add(set, plain_spelling(w));
    }
}

/* A word that a third of the class has, such as "submission" or "hw1", names no one. */
void names_learn(GHashTable *names, const akin_collection *collection) {
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    g_autoptr(GHashTable) holders = names_new();
    for (const akin_submission *s = all; s < all + count; s++) {
        g_autoptr(GHashTable) own = names_new();
        g_autofree char *name = g_strdup(collection_relative(collection, s->name));
        if (language_of_path(name) && strrchr(name, '.')) *strrchr(name, '.') = '\0';
        add_words(own, name);
        add_words(own, s->student);
        add_words(names, s->full_name);
        for (size_t i = 0; i < s->file_count; i++) each_text(&s->files[i], add_authors, own);
        GHashTableIter each;
        g_hash_table_iter_init(&each, own);
        for (void *word; g_hash_table_iter_next(&each, &word, NULL);)
            g_hash_table_insert(
                holders, g_strdup(word),
                GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(holders, word)) + 1));
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, holders);
    for (void *word, *held; g_hash_table_iter_next(&each, &word, &held);)
        if (GPOINTER_TO_SIZE(held) < MAX(count / 3, 8) &&
            (GPOINTER_TO_SIZE(held) < count || count < 3))
            g_hash_table_add(names, g_strdup(word));
}
