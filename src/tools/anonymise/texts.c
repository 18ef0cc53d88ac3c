#include "tools/anonymise/texts.h"

#include "syntax/languages.h"
#include "syntax/lexer.h"

static const GRegex *compiled(GRegex **once, const char *pattern) {
    if (g_once_init_enter(once))
        g_once_init_leave(
            once, g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    return *once;
}

const char *after_author_label(const char *line, const char *end) {
    static GRegex *once;
    const GRegex *label = compiled(
        &once, "@author\\b|\\b(?:(?:written|created|made|submitted|coded) by|copyright)\\b|"
               "^\\W*(?:__author__|(?:full |first |last |student'?s? ?|user ?)?(?:auth?ors?|"
               "auteurs?|names?|naam|nom|nombre|nome|students?|partners?|team|members|by|id|"
               "number|login|e-?mail)(?: ?\\d|\\(s\\))?)\\s*[:=]");
    g_autoptr(GMatchInfo) match = NULL;
    int label_end = 0;
    if (!g_regex_match_full(label, line, end - line, 0, 0, &match, NULL)) return NULL;
    g_match_info_fetch_pos(match, 0, NULL, &label_end);
    return line + label_end;
}

static bool holds_a_signature(const token *name, const char *text) {
    static GRegex *once;
    const GRegex *variable = compiled(
        &once, "^_*(?:authors?|credits|maintainer|(?:my|student|author)_?(?:name|id|number))_*$");
    return g_regex_match_full(variable, text + name->start, name->end - name->start, 0, 0, NULL,
                              NULL);
}

static text_role role_of(const token *tokens, size_t i, const char *text) {
    if (tokens[i].kind == TOKEN_COMMENT) return TEXT_COMMENT;
    if (tokens[i].kind != TOKEN_STRING) return TEXT_CODE;
    bool is_signature = i >= 2 && tokens[i - 1].label == '=' && tokens[i - 2].kind == TOKEN_NAME &&
                        holds_a_signature(&tokens[i - 2], text);
    return is_signature ? TEXT_SIGNATURE : TEXT_STRING;
}

void each_text(const akin_file *file, text_visitor *visit, void *context) {
    /* A class's own comment comes after a few tokens at most, such as a package's. */
    enum { HEADER_TOKENS = 3 };
    token_list tokens = {0};
    const language *lang = language_load(file->language);
    lex(&tokens, lang, file->text);
    g_autofree token *as_lexed = g_memdup2(tokens.at, tokens.count * sizeof(token));
    mark_imports(&tokens, lang);
    for (size_t i = 0, code = 0; i < tokens.count; i++) {
        const token *t = &tokens.at[i];
        bool is_text =
            t->kind == TOKEN_COMMENT || (t->kind == TOKEN_STRING && t->starts_line && !code);
        code += !is_text && t->kind != TOKEN_IMPORT;
        if (as_lexed[i].kind == TOKEN_SYMBOL || as_lexed[i].kind == TOKEN_KEYWORD) continue;
        visit(context,
              is_text && code <= HEADER_TOKENS ? TEXT_HEADER : role_of(as_lexed, i, file->text),
              file->text + t->start, file->text + t->end);
    }
    g_free(tokens.at);
}
