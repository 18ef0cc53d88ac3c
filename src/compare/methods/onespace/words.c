#include "compare/methods/onespace/words.h"

#include <string.h>

void write_word(GString *out, const char *text, size_t length) {
    size_t before = out->len;
    for (const char *c = text; c < text + length; c++)
        if (*c != '_' && (uint8_t)*c > ' ') g_string_append_c(out, g_ascii_tolower(*c));
    if (out->len > before) g_string_append_c(out, ' ');
}

static bool is_in_word(const char *at) {
    return *at & 0x80 ? g_unichar_isalnum(g_utf8_get_char(at)) : g_ascii_isalnum(*at) || *at == '_';
}

void write_words(GString *out, const char *text, size_t length) {
    for (const char *at = text, *end = text + length; at < end; at = g_utf8_next_char(at)) {
        const char *start = at;
        while (at < end && is_in_word(at)) at = g_utf8_next_char(at);
        write_word(out, start, at - start);
        if (at >= end) break;
    }
}

void end_sentence(GString *out) {
    if (out->len) out->str[out->len - 1] = '\n';
}

void write_code(GString *out, const akin_submission *s) {
    token_list tokens = {0};
    for (const akin_file *file = s->files; file < s->files + s->file_count; file++) {
        tokens.count = 0;
        lex_file(&tokens, file);
        for (size_t i = 0; i < tokens.count; i++) {
            const token *t = &tokens.at[i];
            if (t->kind == TOKEN_STRING) {
                write_words(g_string_append(out, "\" "), t->text, t->length);
            } else if (t->kind != TOKEN_COMMENT) {
                write_word(out, t->text, t->length);
            }
        }
        end_sentence(out);
    }
    g_free(tokens.at);
}
