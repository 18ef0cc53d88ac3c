/* Labels leaves so that two spellings of one value are equal. */
#include "syntax/build.h"

#include <string.h>

enum { LONGEST_NUMBER = 40, LONGEST_PREFIX = 3 };

static bool is_word(const builder *b, char c) { return b->lang->bytes[(uint8_t)c] & BYTE_WORD; }

/* 1000, 1e3, 1000.0f, 1_000L and 0x3e8 are one number. */
double number_value(const char *text, size_t length) {
    char digits[LONGEST_NUMBER];
    size_t count = 0;
    if (length == 1) return *text - '0';
    for (size_t i = 0; i < length && count + 1 < sizeof digits; i++)
        if (text[i] != '_' && text[i] != '\'') digits[count++] = text[i];
    digits[count] = '\0';
    return g_ascii_strtod(digits, NULL);
}

uint32_t number_label(double value) {
    if (value >= 0 && value <= 9 && value == (int)value) return '0' + (int)value;
    return label_of((const char *)&value, sizeof value);
}

/* C's grammar takes `-1` as one number; the others negate 1. */
static void label_number(builder *b, node *n, const char *text, size_t length) {
    bool negative = length > 1 && *text == '-';
    n->label = number_label(number_value(text + negative, length - negative));
    if (!negative) return;
    n->child = node_new(b->nodes, NODE_NUMBER, n->label, n, NULL);
    n->kind = NODE_UNARY;
    n->label = '-';
}

static bool is_quote(char c) { return c == '"' || c == '\'' || c == '`'; }

/* Quotes, spaces and a prefix such as `u8` do not count. */
static uint32_t string_label(const char *text, size_t length) {
    size_t prefix = 0;
    while (prefix < MIN(length - 1, LONGEST_PREFIX) && !is_quote(text[prefix])) prefix++;
    uint64_t hash = 0;
    for (size_t i = is_quote(text[prefix]) ? prefix : 0; i < length; i++)
        if ((uint8_t)text[i] > ' ' && !is_quote(text[i])) hash = mix(hash, text[i]);
    return (uint32_t)hash;
}

/* Some grammars do not look into "{name}" or "$name", though the program reads that name. */
static node *placeholders(builder *b, const node *string, const char *text, const char *end) {
    node *names = NULL, **tail = &names;
    while ((text = memchr(text, b->lang->placeholder, end - text))) {
        const char *name = ++text;
        while (text < end && is_word(b, *text)) text++;
        if (text == name || g_ascii_isdigit(*name)) continue;
        *tail = node_new(b->nodes, NODE_NAME, label_of(name, text - name), string, NULL);
        tail = &(*tail)->next;
    }
    return names;
}

/* `java.util.List<String>` is `List`. */
static uint32_t type_label(const builder *b, const char *text, const char *end) {
    const char *start = text, *word_end = text;
    for (const char *at = text; at < end && !strchr("<[(", *at); at++) {
        if (!is_word(b, *at)) continue;
        if (at != word_end) start = at;
        word_end = at + 1;
    }
    return label_of(start, word_end - start);
}

static void label_name(builder *b, node *n, const char *text, size_t length) {
    n->label = label_of(text, length);
    word_rule rule = language_word(b->lang, n->label);
    n->kind = NODE_NAME;
    if (rule.same == LABEL_SELF || rule.same == LABEL_TRUE || rule.same == LABEL_FALSE) {
        n->kind = NODE_WORD;
        n->label = rule.same;
    } else if (rule.flags & WORD_JUMPS) {
        n->kind = NODE_JUMP;
        n->label = language_spelling(b->lang, n->label);
    }
    if (rule.flags & WORD_LIBRARY || (length > 2 && g_ascii_isupper(*text)))
        n->flags |= NODE_LIBRARY;
    if (length > 4 && memcmp(text, "__", 2) == 0) n->flags |= NODE_IMPLICIT;
}

/* `@x`, `:x` and `$x` all name the member `x`. */
static void label_field(builder *b, node *n, const char *text, size_t length) {
    for (; length > 1 && strchr("@:$", *text); length--) text++;
    label_name(b, n, text, length);
    n->flags |= NODE_OF_SELF;
}

void label_leaf(builder *b, node *n, const char *text, size_t length) {
    switch (n->kind) {
    case NODE_NUMBER: label_number(b, n, text, length); break;
    case NODE_TYPE: n->label = type_label(b, text, text + length); break;
    case NODE_WORD: n->label = language_spelling(b->lang, label_of(text, length)); break;
    case NODE_STRING:
        if (b->lang->placeholder)
            n->child = node_join(n->child, placeholders(b, n, text, text + length));
        n->label = n->child ? 0 : string_label(text, length);
        break;
    case NODE_SHORTHAND: /* `{x}` is `{x: x}`. */
        n->next = node_new(b->nodes, NODE_NAME, 0, n, NULL);
        label_name(b, n->next, text, length);
        label_field(b, n, text, length);
        break;
    case NODE_FIELD: label_field(b, n, text, length); break;
    default: label_name(b, n, text, length);
    }
}
