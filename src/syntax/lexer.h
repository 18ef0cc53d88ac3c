/* One table-driven lexer for every language. */
#pragma once
#include "base/list.h"
#include "syntax/language.h"

typedef enum {
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL,
    TOKEN_COMMENT,
    TOKEN_IMPORT, /* Any part of an import or a preprocessor directive. */
} token_kind;

typedef struct {
    const char *text; /* Lies in the file, unless a macro made it. */
    uint32_t length;
    uint32_t label;
    uint32_t start, end; /* In the file. What a macro expands to lies where the macro was used. */
    uint8_t kind;
    bool starts_line;
} token;

typedef LIST(token) token_list;

static inline bool token_is_code(token_kind kind) { return kind < TOKEN_COMMENT; }

/* Whether `at` starts a space or a zero-width character outside ASCII. */
static inline bool is_invisible(const char *at) {
    if ((uint8_t)*at < 0xc0) return false;
    gunichar c = g_utf8_get_char(at);
    return g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT;
}

/* Appends the tokens of `text`, which ends with a NUL. Never fails, and takes linear time. */
void lex(token_list *out, const language *lang, const char *text);

/* Gives each import's tokens the kind TOKEN_IMPORT. */
void mark_imports(token_list *tokens, const language *lang);
