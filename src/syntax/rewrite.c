#include "syntax/rewrite.h"

#include <string.h>

static const token *next_code(const token *t, const token *end) {
    while (++t < end)
        if (token_is_code(t->kind)) return t;
    return NULL;
}

/* Old C leaves out a function's type, as in `main() {`, which the grammar cannot read. */
static bool opens_untyped_function(const token *t, const token *end) {
    if (t->kind != TOKEN_NAME || !(t = next_code(t, end)) || t->label != '(') return false;
    do t = next_code(t, end);
    while (t && t->label != '(' && t->label != ')' && t->label != ';' && t->label != '}');
    if (!t || t->label != ')' || !(t = next_code(t, end))) return false;
    return t->label == '{' || t->kind == TOKEN_KEYWORD;
}

/* Writes out the code that the macros left. Tokens that touched still touch. */
static void write_expanded(GString *out, uint32_t *offsets, const token_list *tokens) {
    const char *previous_end = NULL;
    uint32_t previous = ';';
    int braces = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const token *t = &tokens->at[i];
        bool code = token_is_code(t->kind);
        if (code && t->text != previous_end) g_string_append_c(out, ' ');
        offsets[i] = out->len;
        previous_end = code ? t->text + t->length : NULL;
        if (!code) continue;
        if (!braces && (previous == ';' || previous == '}') &&
            opens_untyped_function(t, tokens->at + tokens->count))
            g_string_append(out, "int ");
        g_string_append_len(out, t->text, t->length);
        previous = t->label;
        braces += (previous == '{') - (previous == '}');
    }
}

/* The grammar does not parse a macro's arguments, so `f!(x)` becomes `f (x)` and `f![x]` `[x]`. */
static void blank_macro_marks(char *text, const token_list *tokens, char mark) {
    for (size_t i = 0; i < tokens->count; i++) {
        const token *t = &tokens->at[i];
        if (t->kind != TOKEN_NAME || text[t->end] != mark) continue;
        char bracket = text[t->end + 1];
        if (bracket == '(' || bracket == '[') text[t->end] = ' ';
        if (bracket == '[') memset(text + t->start, ' ', t->length);
    }
}

/* The lexer takes markup for a comment. It also ends a statement. */
static void blank_markup(char *text, const token_list *tokens, const char *opener) {
    for (size_t i = 0; i < tokens->count; i++) {
        const token *t = &tokens->at[i];
        if (t->kind != TOKEN_COMMENT) continue;
        memset(text + t->start, ' ', t->length);
        if (t->text[0] == opener[0]) text[t->start] = ';';
    }
}

/* Grammars stumble on these characters. One of no width goes on with a name; the rest are spaces.
 */
static void replace_invisible(char *text, const language *lang) {
    bool in_name = false;
    for (char *at = text, *next; *at; at = next) {
        next = g_utf8_next_char(at);
        if (is_invisible(at))
            memset(at, in_name && !g_unichar_isspace(g_utf8_get_char(at)) ? '_' : ' ', next - at);
        in_name = lang->bytes[(uint8_t)*at] & BYTE_WORD;
    }
}

bool rewrite_for_grammar(GString *out, uint32_t *offsets, const token_list *tokens,
                         const akin_file *file) {
    const language *lang = language_load(file->language);
    g_string_truncate(out, 0);
    bool ascii = g_str_is_ascii(file->text);
    if (lang->has_macros) {
        write_expanded(out, offsets, tokens);
    } else {
        for (size_t i = 0; i < tokens->count; i++) offsets[i] = tokens->at[i].start;
        if (ascii && !lang->markup.open && !lang->macro_mark) return false;
        g_string_append_len(out, file->text, (gssize)file->length);
    }
    if (lang->markup.open) blank_markup(out->str, tokens, lang->markup.open);
    if (lang->macro_mark) blank_macro_marks(out->str, tokens, lang->macro_mark);
    if (!ascii) replace_invisible(out->str, lang);
    return true;
}

bool abridge_for_grammar(GString *out, uint32_t *offsets, const token_list *tokens,
                         const akin_file *file) {
    const language *lang = language_load(file->language);
    if (lang->statements == STATEMENTS_INDENTED || lang->last_is_result || lang->has_macros ||
        lang->markup.open || lang->macro_mark)
        return false;
    g_string_set_size(out, file->length);
    uint32_t length = 0, copied = 0;
    bool starts_line = false;
    for (size_t i = 0; i < tokens->count; i++) {
        const token *t = &tokens->at[i];
        starts_line |= t->starts_line && i;
        offsets[i] = length;
        if (starts_line && t->kind == TOKEN_COMMENT) continue;
        if (starts_line) out->str[length++] = '\n';
        uint32_t from = starts_line ? t->start : copied;
        memcpy(out->str + length, file->text + from, t->end - from);
        offsets[i] = length + t->start - from;
        length += t->end - from;
        copied = t->end;
        starts_line = false;
    }
    if (length < file->length) out->str[length++] = '\n';
    g_string_truncate(out, length);
    if (!g_str_is_ascii(out->str)) replace_invisible(out->str, lang);
    return true;
}

bool close_brackets(GString *out, const token_list *tokens) {
    static const char openers[] = "([{", closers[] = ")]}";
    g_autoptr(GString) awaited = g_string_new(NULL);
    for (size_t i = 0; i < tokens->count; i++) {
        const token *t = &tokens->at[i];
        if (t->kind != TOKEN_SYMBOL) continue;
        const char *opener = strchr(openers, t->text[0]);
        if (opener) g_string_append_c(awaited, closers[opener - openers]);
        if (!strchr(closers, t->text[0])) continue;
        /* A brace also ends the other brackets that are open inside it. */
        size_t length = awaited->len;
        while (t->label == '}' && length && awaited->str[length - 1] != '}') length--;
        if (length && awaited->str[length - 1] == t->text[0]) length--;
        g_string_truncate(awaited, length);
    }
    for (size_t i = awaited->len; i--;) g_string_append_printf(out, "\n%c", awaited->str[i]);
    if (awaited->len) g_string_append_c(out, '\n');
    return awaited->len > 0;
}
