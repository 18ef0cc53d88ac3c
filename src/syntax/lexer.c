/* Splits text into words, numbers, strings, comments and symbols. A comment or string that never
 * closes is not one: its opener is a symbol, so the damage stops there. */
#include "syntax/lexer.h"

#include "base/bytes.h"
#include "base/label.h"

#include <string.h>

enum { LONGEST_TAG = 32, LONGEST_ESCAPE = 12, LONGEST_CLOSER = 2 * LONGEST_TAG };

typedef struct {
    const language *lang;
    const char *end; /* Of the text. */
    const token_list *out;
    size_t through_code; /* How many of `out` there are up to the last token of code; or 0. */
    /* Where each rule's last search for a closer gave up. It is not tried again before there. */
    const char *gave_up[MOST_SPAN_RULES];
} lexer;

static bool is(const language *lang, char c, unsigned class) {
    return lang->bytes[(uint8_t)c] & class;
}

/* Just past `prefix` if `at` starts with it, else NULL. */
static const char *after(const language *lang, const char *at, const char *prefix) {
    for (; *prefix; at++, prefix++)
        if (*at != *prefix && !(lang->ignores_case && g_ascii_tolower(*at) == *prefix)) return NULL;
    return at;
}

static bool expects_operand(const lexer *l) {
    if (!l->through_code) return true;
    const token *previous = &l->out->at[l->through_code - 1];
    if (previous->kind == TOKEN_KEYWORD) return true;
    return previous->kind == TOKEN_SYMBOL && !strchr(")]}<.'", previous->text[0]) &&
           previous->label != LABEL2('+', '+') && previous->label != LABEL2('-', '-');
}

/* Reads the tag of a raw string or here-document and writes the text that closes it. */
static const char *read_tag(char closer[LONGEST_CLOSER], const language *lang,
                            const span_rule *rule, const char *at) {
    int length = 0;
    while (length < LONGEST_TAG && (g_ascii_isalnum(at[length]) || at[length] == '_')) length++;
    if (!*rule->open_end && !g_ascii_isupper(*at)) return NULL; /* A shift, as in `a <<b`. */
    g_snprintf(closer, LONGEST_CLOSER, "%s%.*s%s", rule->close, length, at,
               rule->close_end ? rule->close_end : "");
    return after(lang, at + length, rule->open_end);
}

static const char *find_closer(lexer *l, size_t index, const char *at, const char *closer) {
    const span_rule *rule = &l->lang->spans[index];
    const char *start = at;
    if (!(rule->flags & (SPAN_ESCAPES | SPAN_NESTS)) && rule->flags & SPAN_MULTILINE &&
        !l->lang->ignores_case) {
        const char *found = strstr(at, closer);
        if (!found) l->gave_up[index] = l->end;
        return found ? found + strlen(closer) : NULL;
    }
    for (size_t depth = 1; *at && (*at != '\n' || rule->flags & SPAN_MULTILINE);) {
        const char *next;
        if (rule->flags & SPAN_SHORT && at - start > LONGEST_ESCAPE) return NULL;
        if (*at == '\\' && at[1] && rule->flags & SPAN_ESCAPES) {
            at += 2;
        } else if ((next = after(l->lang, at, closer))) {
            if (--depth == 0) return next;
            at = next;
        } else if (rule->flags & SPAN_NESTS && (next = after(l->lang, at, rule->open))) {
            depth++;
            at = next;
        } else {
            at++;
        }
    }
    l->gave_up[index] = at;
    return NULL;
}

static const char *line_end(const lexer *l, const char *at) {
    const char *found = memchr(at, '\n', l->end - at);
    return found ? found : l->end;
}

/* The end of the comment or string that rule `index` finds at `start`, or NULL. */
static const char *span_end(lexer *l, size_t index, const char *start) {
    const span_rule *rule = &l->lang->spans[index];
    const char *at = after(l->lang, start, rule->open);
    if (!at || (l->gave_up[index] && start < l->gave_up[index])) return NULL;
    if (!rule->close) {
        bool mid_word = g_ascii_isalpha(at[-1]) && is(l->lang, *at, BYTE_WORD);
        return mid_word ? NULL : line_end(l, at);
    }
    if (rule->flags & SPAN_OPERAND && !expects_operand(l)) return NULL;
    if (rule->flags & SPAN_SHORT && *at != '\\')
        return *at ? after(l->lang, g_utf8_next_char(at), rule->close) : NULL;
    if (!rule->open_end) return find_closer(l, index, at, rule->close);
    char closer[LONGEST_CLOSER];
    at = read_tag(closer, l->lang, rule, at);
    return at ? find_closer(l, index, at, closer) : NULL;
}

static const char *number_end(const char *at) {
    bool hexadecimal = at[0] == '0' && g_ascii_tolower(at[1]) == 'x';
    for (at++;; at++) {
        bool sign = (*at == '+' || *at == '-') && !hexadecimal && (at[-1] | ' ') == 'e';
        bool joins = (*at == '.' || *at == '\'' || sign) && g_ascii_isdigit(at[1]);
        if (!joins && !g_ascii_isalnum(*at) && *at != '_') return at;
        if (*at == '.' && at[-1] == '.') return at;
    }
}

static void read_symbol(const language *lang, token *t) {
    uint8_t first = t->text[0], second = t->text[1], class = lang->bytes[first];
    bool is_pair = ((second == first) & !!(class & BYTE_DOUBLES)) |
                   ((second == '=') & !!(class & BYTE_TAKES_EQUALS));
    t->kind = TOKEN_SYMBOL;
    t->length = 1 + is_pair;
    t->label = LABEL2(first, second * is_pair);
}

static uint32_t word_label(const language *lang, const char *text, size_t length) {
    char lower[64];
    if (!lang->ignores_case || length > sizeof lower) return label_of(text, length);
    for (size_t i = 0; i < length; i++) lower[i] = g_ascii_tolower(text[i]);
    return label_of(lower, length);
}

/* Markup runs to the end of the file or of the tag that opens code, such as `<?php` or `<?=`. */
static const char *markup_end(const language *lang, const char *at) {
    const char *tag = NULL;
    while (*at && !(tag = after(lang, at, lang->markup.close))) at++;
    if (!tag) return at;
    while (g_ascii_isalpha(*tag) || *tag == '=') tag++;
    return tag;
}

/* The end of the comment or string at `at`, or NULL. Sets the token's kind if there is one. */
static const char *read_span(lexer *l, token *t, const char *at) {
    if (l->lang->markup.open && after(l->lang, at, l->lang->markup.open)) {
        t->kind = TOKEN_COMMENT;
        return markup_end(l->lang, at);
    }
    for (size_t i = 0; i < l->lang->span_count; i++) {
        const char *end = span_end(l, i, at);
        if (!end) continue;
        t->kind = l->lang->spans[i].flags & SPAN_COMMENT ? TOKEN_COMMENT : TOKEN_STRING;
        return end;
    }
    return NULL;
}

/* These two skip only plain ASCII, and only so far. The caller goes on byte by byte. */
static const char *skip_letters(const lexer *l, const char *at) {
    if (l->end - at < BYTES_WIDTH) return at;
    bytes b = bytes_at(at);
    return at + bits_before(bits_where(((b | ' ') - 'a' > 'z' - 'a') & (b - '0' > 9) & (b != '_')));
}

static const char *skip_spaces(const lexer *l, const char *at, bool *ends_line) {
    at += *at == ' ';
    if ((uint8_t)*at > ' ' || l->end - at < BYTES_WIDTH) return at;
    bytes b = bytes_at(at);
    uint32_t length = bits_before(bits_where(b > ' '));
    *ends_line |= bits_before(bits_where(b == '\n')) < length;
    return at + length;
}

static bool is_wide_space(const char *at) {
    return (uint8_t)*at >= 0xc0 && g_unichar_isspace(g_utf8_get_char(at));
}

/* A word, or a string with a prefix such as `u8`. Returns its end. */
static const char *read_word(lexer *l, token *t) {
    const char *end = skip_letters(l, t->text + 1);
    while (is(l->lang, *end, BYTE_WORD) && !is_wide_space(end)) end++;
    t->label = word_label(l->lang, t->text, end - t->text);
    unsigned flags = language_word(l->lang, t->label).flags;
    t->kind = flags & WORD_KEYWORD ? TOKEN_KEYWORD : TOKEN_NAME;
    bool prefixes = flags & WORD_PREFIX && (*end == '"' || *end == '\'');
    const char *string_end = prefixes ? read_span(l, t, end) : NULL;
    if (!string_end) return end;
    t->label = label_of(end, string_end - end);
    return string_end;
}

/* Fills in the kind, length and label of the token at `t->text`. */
static void read_token(lexer *l, token *t) {
    const char *at = t->text, *end = is(l->lang, *at, BYTE_OPENS_SPAN) ? read_span(l, t, at) : NULL;
    if (end) {
        t->label = label_of(at, end - at);
    } else if (!is(l->lang, *at, BYTE_WORD)) {
        read_symbol(l->lang, t);
        return;
    } else if (g_ascii_isdigit(*at)) {
        end = number_end(at);
        t->kind = TOKEN_NUMBER;
        t->label = label_of(at, end - at);
    } else {
        end = read_word(l, t);
    }
    t->length = end - at;
}

/* How many bytes of a page come before its code. A snippet has none. */
static size_t leading_markup(const language *lang, const char *text) {
    if (!lang->markup.open || text[strspn(text, " \t\n")] != '<') return 0;
    return strstr(text, lang->markup.close) ? markup_end(lang, text) - text : 0;
}

void lex(token_list *out, const language *lang, const char *text) {
    lexer l = {.lang = lang, .end = text + strlen(text), .out = out};
    bool starts_line = true;
    size_t markup = leading_markup(lang, text);
    if (markup)
        *list_push(out) =
            (token){text, markup, label_of(text, markup), 0, markup, TOKEN_COMMENT, true};
    for (const char *at = text + markup; *(at = skip_spaces(&l, at, &starts_line));) {
        if (is(lang, *at, BYTE_SPACE)) {
            starts_line |= *at++ == '\n';
            continue;
        }
        if (is_invisible(at)) {
            at = g_utf8_next_char(at);
            continue;
        }
        if (at[0] == '\\' && at[1] == '\n') {
            at += 2;
            continue;
        }
        token *t = list_push(out);
        *t = (token){.text = at, .start = at - text, .starts_line = starts_line};
        read_token(&l, t);
        at += t->length;
        t->end = at - text;
        if (t->kind == TOKEN_COMMENT) continue;
        starts_line = false;
        l.through_code = out->count;
    }
}

/* Whether an import goes on at `t`. Brackets let it span lines, but not hold code: that follows
 * `namespace Name {`, or a bracket that was never closed. */
static bool continues_import(const token *t, int depth) {
    if (t->label == '{' && t[-1].kind == TOKEN_NAME) return false;
    return !t->starts_line || (depth > 0 && t->kind != TOKEN_KEYWORD);
}

/* Returns the token after the import. */
static token *mark_import(token *t, const token *end) {
    int depth = 0;
    for (bool more = true; more; t++) {
        depth += (t->label == '(' || t->label == '{') - (t->label == ')' || t->label == '}');
        more = t->label != ';' && t + 1 < end && continues_import(t + 1, depth);
        if (t->kind != TOKEN_COMMENT) t->kind = TOKEN_IMPORT;
    }
    return t;
}

/* C#'s `using (x)` and `using var x = y`, and JavaScript's `import(x)`, are code. */
static bool opens_import(const token *t, const token *end, const language *lang) {
    if (t->kind != TOKEN_KEYWORD && t->kind != TOKEN_NAME) return false;
    if (!(language_word(lang, t->label).flags & WORD_IMPORT) || end - t < 2) return false;
    if (t[1].kind == TOKEN_SYMBOL && t[1].label != '{' && t[1].label != '*')
        return t[1].label == '(' && end - t > 2 && t[2].starts_line;
    return end - t < 4 || t[3].label != '=' || t[2].starts_line;
}

void mark_imports(token_list *tokens, const language *lang) {
    if (!tokens->count) return;
    const token *end = tokens->at + tokens->count;
    bool after_semicolon = false;
    for (token *t = tokens->at; t < end;) {
        if ((t->starts_line | after_semicolon) && opens_import(t, end, lang)) {
            t = mark_import(t, end);
            after_semicolon = true;
        } else {
            if (t->kind != TOKEN_COMMENT) after_semicolon = t->label == ';';
            t++;
        }
    }
}
