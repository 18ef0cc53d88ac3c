/* Turns a language's file into the tables that the lexer and the tree builder read. */
#include "syntax/language.h"

#include "syntax/tree.h"

#include <string.h>

typedef struct {
    const char *key;
    unsigned value;
} named;

static const named span_keys[] = {
    {"line-comments", SPAN_COMMENT},
    {"block-comments", SPAN_COMMENT | SPAN_MULTILINE},
    {"nested-comments", SPAN_COMMENT | SPAN_MULTILINE | SPAN_NESTS},
    {"strings", SPAN_ESCAPES},
    {"plain-strings", 0},
    {"long-strings", SPAN_ESCAPES | SPAN_MULTILINE},
    {"raw-strings", SPAN_MULTILINE},
    {"characters", SPAN_ESCAPES | SPAN_SHORT},
    {"operand-strings", SPAN_ESCAPES | SPAN_OPERAND},
    {0},
};

static const named word_keys[] = {
    {"keywords", WORD_KEYWORD},
    {"imports", WORD_IMPORT},
    {"entry", WORD_ENTRY},
    {"implicit", WORD_IMPLICIT},
    {"input", WORD_INPUT},
    {"library", WORD_LIBRARY},
    {"negating", WORD_NEGATES},
    {"range", WORD_RANGE},
    {"closed-range", WORD_CLOSED_RANGE},
    {"falling-range", WORD_FALLING},
    {"iterating", WORD_ITERATES},
    {"applying", WORD_APPLIES},
    {"jumps", WORD_JUMPS},
    {"constructing", WORD_CONSTRUCTS},
    {"wrapping", WORD_WRAPS},
    {"unwrapping", WORD_UNWRAPS},
    {"string-prefixes", WORD_PREFIX},
    {0},
};

static const named statement_styles[] = {
    {"indented", STATEMENTS_INDENTED},
    {"lines", STATEMENTS_LINES},
    {"semicolons", STATEMENTS_SEMICOLONS},
    {0},
};

static const named special_labels[] = {
    {"true", LABEL_TRUE},
    {"false", LABEL_FALSE},
    {"return", LABEL_RETURN},
    {"continue", LABEL_CONTINUE},
    {"break", LABEL_BREAK},
    {"self", LABEL_SELF},
    {0},
};

static const named kind_keys[] = {
    {"other", NODE_OTHER},
    {"block", NODE_BLOCK},
    {"class", NODE_CLASS},
    {"function", NODE_FUNCTION},
    {"variable", NODE_DECLARE},
    {"assign", NODE_ASSIGN},
    {"if", NODE_IF},
    {"loop", NODE_LOOP},
    {"jump", NODE_JUMP},
    {"outer", NODE_OUTER},
    {"binary", NODE_BINARY},
    {"unary", NODE_UNARY},
    {"call", NODE_CALL},
    {"member", NODE_MEMBER},
    {"index", NODE_INDEX},
    {"name", NODE_NAME},
    {"number", NODE_NUMBER},
    {"string", NODE_STRING},
    {"word", NODE_WORD},
    {"drop", NODE_DROP},
    {"splice", NODE_SPLICE},
    {"type", NODE_TYPE},
    {"field", NODE_FIELD},
    {"declaration", NODE_DECLARATION},
    {"signature", NODE_SIGNATURE},
    {"arguments", NODE_ARGUMENTS},
    {"infix", NODE_INFIX},
    {"switch", NODE_SWITCH},
    {"case", NODE_CASE},
    {"shorthand", NODE_SHORTHAND},
    {"last", NODE_LAST},
    {"list", NODE_LIST},
    {"modifiers", NODE_MODIFIERS},
    {"exported", NODE_EXPORTED},
    {"hoisted", NODE_HOISTED},
    {"specifier", NODE_SPECIFIER},
    {"comprehension", NODE_COMPREHENSION},
    {0},
};

static const named role_keys[] = {
    {"name", ROLE_NAME},     {"value", ROLE_VALUE},     {"object", ROLE_OBJECT},
    {"init", ROLE_INIT},     {"test", ROLE_TEST},       {"parameter", ROLE_PARAMETER},
    {"step", ROLE_STEP},     {"body", ROLE_BODY},       {"else", ROLE_ELSE},
    {"target", ROLE_TARGET}, {"ignored", ROLE_IGNORED}, {0},
};

static const named *find(const named *table, const char *key) {
    while (table->key && strcmp(table->key, key) != 0) table++;
    return table;
}

static uint32_t label_of_string(const char *text) { return label_of(text, strlen(text)); }

/* The files are compiled in, so a mistake in one is a fault of the build, which the tests find. */
G_GNUC_NORETURN static void reject(const language *lang, const char *what) {
    g_error("languages/%s.ini: cannot use \"%s\"", lang->about.name, what);
}

static unsigned known_value(const language *lang, const named *table, const char *key) {
    const named *entry = find(table, key);
    if (!entry->key) reject(lang, key);
    return entry->value;
}

/* Cuts `text` at TAG and returns what follows it, or NULL. */
static char *cut_at_tag(char *text) {
    char *tag = text ? strstr(text, "TAG") : NULL;
    if (!tag) return NULL;
    *tag = '\0';
    return tag + strlen("TAG");
}

static void add_span(language *lang, const char *open, const char *close, unsigned flags) {
    if (lang->span_count == MOST_SPAN_RULES) reject(lang, open);
    span_rule rule = {.open = g_strdup(open), .close = g_strdup(close), .flags = flags};
    rule.open_end = cut_at_tag(rule.open);
    rule.close_end = cut_at_tag(rule.close);
    size_t i = lang->span_count++;
    for (; i && strlen(lang->spans[i - 1].open) < strlen(rule.open); i--)
        lang->spans[i] = lang->spans[i - 1];
    lang->spans[i] = rule;
    lang->bytes[(uint8_t)open[0]] |= BYTE_OPENS_SPAN;
    if (lang->ignores_case) lang->bytes[(uint8_t)g_ascii_toupper(open[0])] |= BYTE_OPENS_SPAN;
}

static void read_lexer_key(language *lang, const char *key, char **items) {
    if (strcmp(key, "name-characters") == 0) {
        for (; *items; items++) lang->bytes[(uint8_t)items[0][0]] |= BYTE_WORD;
        return;
    }
    if (strcmp(key, "markup") == 0 && g_strv_length(items) == 2) {
        lang->markup = (span_rule){.open = g_strdup(items[0]), .close = g_strdup(items[1])};
        lang->bytes[(uint8_t)items[0][0]] |= BYTE_OPENS_SPAN;
        return;
    }
    unsigned flags = known_value(lang, span_keys, key);
    for (; *items; items++) {
        const char *open = *items;
        const char *close = flags == SPAN_COMMENT ? NULL : open;
        if (flags & SPAN_MULTILINE && !(close = *++items)) reject(lang, open);
        add_span(lang, open, close, flags);
    }
}

static word_rule *rule_for_word(language *lang, const char *word) {
    uint32_t label = label_of_string(word);
    word_rule *rule = language_slot(lang, label);
    if (!label || (!rule->label && ++lang->word_count > WORD_SLOTS / 2)) reject(lang, word);
    rule->label = label;
    return rule;
}

static void read_words_key(language *lang, const char *key, char **items) {
    unsigned flag = known_value(lang, word_keys, key);
    for (; *items; items++) rule_for_word(lang, *items)->flags |= flag;
}

/* The first item is the spelling of the others. The key only names the line. */
static void read_same_key(language *lang, const char *key, char **items) {
    if (!items[0]) reject(lang, key);
    uint32_t special = find(special_labels, key)->value;
    uint32_t label = special ? special : label_of_string(items[0]);
    for (; *items; items++) rule_for_word(lang, *items)->same = label;
}

/* Each line binds tighter than the one before. `_` stands for the operators that none lists. */
static void read_precedence_key(language *lang, const char *key, char **items) {
    bool right = strcmp(key, "right") == 0;
    if (!right && strcmp(key, "left") != 0) reject(lang, key);
    for (lang->precedence_levels++; *items; items++) {
        word_rule *rule = rule_for_word(lang, *items);
        rule->precedence = lang->precedence_levels;
        if (right) rule->flags |= WORD_GROUPS_RIGHT;
    }
}

/* An item is `field:`, `"token"` or `symbol`. A field that the grammar lacks matches nothing. */
static child_rule read_item(const language *lang, const char *item, size_t length) {
    if (length > 1 && item[length - 1] == ':')
        return (child_rule){.field =
                                ts_language_field_id_for_name(lang->grammar, item, length - 1)};
    bool is_token = length > 2 && item[0] == '"';
    return (child_rule){.is_token = is_token,
                        .label = label_of(item + is_token, length - (is_token ? 2 : 0))};
}

/* The next symbol after `from`, or the first, that an item names. One name may stand for many. */
static symbol_rule *next_symbol(const language *lang, child_rule item, symbol_rule *from) {
    symbol_rule *end = lang->symbols + ts_language_symbol_count(lang->grammar);
    for (symbol_rule *s = from ? from + 1 : lang->symbols; s < end; s++)
        if (s->label == item.label && s->is_token == item.is_token) return s;
    return NULL;
}

/* `parent>item` holds only within that parent. Returns whether the grammar has what it names. */
static bool apply_item(language *lang, const char *text, rule_change change) {
    const char *arrow = text[0] == '"' ? NULL : strchr(text, '>');
    const char *last = arrow ? arrow + 1 : text;
    child_rule item = read_item(lang, last, strlen(last));
    item.change = change;
    if (!item.field && !next_symbol(lang, item, NULL)) return false;
    if (item.field && !arrow) return (lang->field_roles[item.field] = change.role);
    child_rule subject = arrow ? read_item(lang, text, arrow - text) : item;
    bool found = false;
    for (symbol_rule *s = NULL; (s = next_symbol(lang, subject, s)); found = true) {
        child_rule **tail = &s->children;
        while (*tail) tail = &(*tail)->next;
        if (arrow) *tail = g_memdup2(&item, sizeof item);
        if (!arrow) symbol_rule_change(s, change);
    }
    return found;
}

static void apply_items(language *lang, char **items, rule_change change) {
    for (; *items; items++)
        if (!apply_item(lang, *items, change) && !lang->inheriting) reject(lang, *items);
}

static void read_nodes_key(language *lang, const char *key, char **items) {
    apply_items(lang, items, (rule_change){.kind = known_value(lang, kind_keys, key)});
}

static void read_roles_key(language *lang, const char *key, char **items) {
    apply_items(lang, items, (rule_change){.role = known_value(lang, role_keys, key)});
}

static void read_language_key(language *lang, const char *key, char **items) {
    bool yes = g_strcmp0(items[0], "true") == 0;
    if (strcmp(key, "ignores-case") == 0) lang->ignores_case = yes;
    if (strcmp(key, "macros") == 0) lang->has_macros = yes;
    if (strcmp(key, "assignment-declares") == 0) lang->assignment_declares = yes;
    if (strcmp(key, "last-is-result") == 0) lang->last_is_result = yes;
    if (strcmp(key, "names-lambdas") == 0) lang->names_lambdas = yes;
    if (strcmp(key, "curries") == 0) lang->curries = yes;
    if (strcmp(key, "brackets-calls") == 0) lang->brackets_calls = yes;
    if (strcmp(key, "statements") == 0 && items[0])
        lang->statements = known_value(lang, statement_styles, items[0]);
    if (strcmp(key, "macro-mark") == 0 && items[0]) lang->macro_mark = items[0][0];
    if (strcmp(key, "placeholder") == 0 && items[0]) lang->placeholder = items[0][0];
}

/* A key may end in `.anything`, so that a long list can go on over several lines. */
static void read_group(language *lang, GKeyFile *file, const char *group,
                       void (*read_key)(language *, const char *, char **)) {
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; key && *key; key++) {
        g_autofree char *value = g_key_file_get_value(file, group, *key, NULL);
        g_auto(GStrv) items = g_strsplit(g_strstrip(value), " ", -1);
        (*key)[strcspn(*key, ".")] = '\0';
        read_key(lang, *key, items);
    }
}

static void read_file(language *lang, const language_source *source) {
    g_autoptr(GKeyFile) file = language_keys(source, strlen(source->text));
    g_autofree char *parent = g_key_file_get_value(file, "language", "inherits", NULL);
    if (parent) {
        const akin_language *about = language_named(parent);
        if (!about) reject(lang, parent);
        read_file(lang, ((const language *)about)->source);
    }
    lang->inheriting = source != lang->source;
    read_group(lang, file, "language", read_language_key);
    read_group(lang, file, "lexer", read_lexer_key);
    read_group(lang, file, "words", read_words_key);
    read_group(lang, file, "same", read_same_key);
    if (!lang->grammar) return;
    read_group(lang, file, "precedence", read_precedence_key);
    read_group(lang, file, "nodes", read_nodes_key);
    read_group(lang, file, "roles", read_roles_key);
}

static void set_grammar_defaults(language *lang) {
    lang->grammar = lang->source->grammar();
    uint32_t count = ts_language_symbol_count(lang->grammar);
    lang->symbols = g_new0(symbol_rule, count);
    lang->field_roles = g_new0(uint8_t, ts_language_field_count(lang->grammar) + 1);
    for (uint32_t s = 0; s < count; s++) {
        /* The files part their items by spaces, so `not in` is `not_in` there. */
        g_autofree char *name =
            g_strdelimit(g_strdup(ts_language_symbol_name(lang->grammar, s)), " ", '_');
        bool token = ts_language_symbol_type(lang->grammar, s) != TSSymbolTypeRegular;
        lang->symbols[s] = (symbol_rule){
            .kind = token ? NODE_DROP : NODE_OTHER,
            .is_token = ts_language_symbol_type(lang->grammar, s) == TSSymbolTypeAnonymous,
            .is_operator = token && name[strspn(name, "()[]{},;\n")] != '\0',
            .label = label_of_string(name),
        };
    }
}

static void load(language *lang) {
    for (int c = 0; c < 256; c++) {
        if (c <= ' ' || c == 0x7f) lang->bytes[c] = BYTE_SPACE;
        if (g_ascii_isalnum(c) || c == '_' || c >= 0x80) lang->bytes[c] = BYTE_WORD;
    }
    /* `>>` is two symbols, so that it equals the `> >` of a template. */
    for (const char *c = "+-&|:#<"; *c; c++) lang->bytes[(uint8_t)*c] |= BYTE_DOUBLES;
    for (const char *c = "+-*/%&|^<>=!:"; *c; c++) lang->bytes[(uint8_t)*c] |= BYTE_TAKES_EQUALS;
    lang->words = g_new0(word_rule, WORD_SLOTS);
    for (const named *s = special_labels; s->key; s++)
        if (s->value != LABEL_SELF) rule_for_word(lang, s->key)->same = s->value;
    if (lang->source->grammar) set_grammar_defaults(lang);
    read_file(lang, lang->source);
}

const language *language_load(const akin_language *about) {
    language *lang = (language *)about;
    if (g_once_init_enter(&lang->loaded)) {
        load(lang);
        g_once_init_leave(&lang->loaded, 1);
    }
    return lang;
}
