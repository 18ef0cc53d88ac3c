#include "compare/methods/common/text.h"

#include <string.h>

void append_own_text(GString *out, const program *p, size_t file, unsigned dropped) {
    const akin_file *f = &p->submission->files[file];
    g_string_append_len(out, f->text, (gssize)f->length);
    char *text = out->str + out->len - f->length;
    token_list tokens = {0};
    if (dropped) lex(&tokens, language_load(f->language), f->text);
    for (size_t i = 0; i < tokens.count; i++)
        if (dropped >> tokens.at[i].kind & 1)
            memset(text + tokens.at[i].start, ' ', tokens.at[i].end - tokens.at[i].start);
    g_free(tokens.at);
    for (size_t first = p->file_tokens[file], end = p->file_tokens[file + 1], i = first; i < end;
         i++) {
        const program_token *t = &p->tokens.at[i];
        if (!t->in_base) continue;
        size_t from = i == first ? 0 : t->start;
        size_t to = i + 1 == end ? f->length : t[1].in_base ? MAX(t[1].start, t->end) : t->end;
        memset(text + from, TEXT_BREAK, to - from);
    }
    g_string_append_c(out, TEXT_BREAK);
}

GString *own_text(const program *p, unsigned dropped) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < p->submission->file_count; i++)
        append_own_text(text, p, p->file_order[i], dropped);
    return text;
}

static bool is_in_word(const char *at) {
    return g_ascii_isalnum(*at) || *at == '_' || ((uint8_t)*at >= 0x80 && !is_invisible(at));
}

const char *take_word(const char **at) {
    const char *start = *at;
    while (*start && !is_in_word(start)) start = g_utf8_next_char(start);
    for (*at = start; is_in_word(*at);) *at = g_utf8_next_char(*at);
    return *start ? start : NULL;
}

static gunichar folded(const char *at) {
    return (uint8_t)*at < 0x80 ? (gunichar)g_ascii_tolower(*at)
                               : g_unichar_tolower(g_utf8_get_char(at));
}

void add_trigrams(key_list *out, const char *text, size_t length) {
    enum { BITS = 21 }; /* Of a character. */
    uint64_t three = 0;
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        if (g_ascii_isspace(*at) || is_invisible(at)) continue;
        three = *at == TEXT_BREAK ? 0 : (three << BITS | folded(at)) & UINT64_MAX >> 1;
        if (three >> 2 * BITS) *list_push(out) = (uint32_t)mix(0, three);
    }
}

uint32_t folded_key(const char *word, const char *end) {
    uint64_t hash = 0;
    for (; word < end; word = g_utf8_next_char(word)) hash = mix(hash, folded(word));
    return (uint32_t)hash;
}
