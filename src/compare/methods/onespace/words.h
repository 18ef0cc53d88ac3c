/* OneSpace's tokens, as a text that `copy_word` reads. A model depends on these. */
#pragma once
#include "syntax/lexer.h"

/* Appends a token in lower case and without underscores, unless nothing is left of it. */
void write_word(GString *out, const char *text, size_t length);
/* The runs of letters, digits and underscores. */
void write_words(GString *out, const char *text, size_t length);
/* All but comments. A string is a quotation mark and its prose. Each file is a sentence. */
void write_code(GString *out, const akin_submission *s);
void end_sentence(GString *out);

/* Appends the tokens of a file. */
static inline void lex_file(token_list *tokens, const akin_file *file) {
    lex(tokens, language_load(file->language), file->text);
}
