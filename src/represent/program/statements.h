/* Where statements start, told by the tokens alone, so that it works without a grammar. */
#pragma once
#include "represent/program/program.h"

#include <string.h>

/* Sets `starts` for the first token of each statement among the tokens of one file. The head of an
 * `if` or a loop is a statement. A block's braces belong to the one before them. */
void find_statements(bool *starts, const program_token *tokens, size_t count, const char *text);

/* The same for a whole program, with one more entry, which is set. The caller frees it. */
bool *statement_starts(const program *p);

/* `text` is that of the token's file. */
static inline bool token_spells(const program_token *t, const char *text, const char *word) {
    size_t length = strlen(word);
    return t->end - t->start == length && memcmp(text + t->start, word, length) == 0;
}

/* Whether it is one of these symbols of one character. */
static inline bool token_among(const program_token *t, const char *text, const char *symbols) {
    return t->kind == TOKEN_SYMBOL && t->end - t->start == 1 && strchr(symbols, text[t->start]);
}
