/* The grammar finds the functions, and their heads are read from the tokens. A parameter's name is
 * its last name before any `:` or `=`, and its type is the rest, without a default value. The
 * return type is what stands around the name and the parameters, without modifiers. */
#include "compare/methods/uam/signatures.h"

#include "syntax/functions.h"

#include <string.h>

enum { NO_TYPE = 1 };

typedef struct {
    key_list *parts;
    GString *names;
    uint64_t types;
} signature;

static int nesting(const token *t) {
    if (t->kind != TOKEN_SYMBOL) return 0;
    if (t->label == OP_SHIFT_RIGHT) return -2;
    return t->length > 1 ? 0
                         : (strchr("([{<", *t->text) != NULL) - (strchr(")]}>", *t->text) != NULL);
}

static bool is_modifier(const token *t) {
    static const char *const words[] = {
        "public",   "private",  "protected", "static",       "final", "inline", "virtual",
        "abstract", "override", "extern",    "synchronized", "pub",   "async"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (t->label == label_of(words[i], strlen(words[i]))) return true;
    return false;
}

static uint64_t add_to_type(uint64_t type, const token *t) {
    return token_is_code(t->kind) && !is_modifier(t) ? mix(type, t->label) : type;
}

static void add_name(signature *s, signature_part part, const token *name) {
    g_autofree char *spelled = g_strdup_printf("^%.*s$", (int)name->length, name->text);
    add_trigrams(&s->parts[part], spelled, strlen(spelled));
    g_string_append(s->names, spelled);
}

/* Returns the comma or bracket after the parameter, or `end`. */
static const token *read_parameter(signature *s, const token *first, const token *end) {
    const token *t = first, *name = NULL, *value = NULL;
    bool is_named = false;
    for (int depth = 0; t < end && (depth > 0 || (t->label != ',' && t->label != ')')); t++) {
        if (!value) depth += nesting(t);
        if (value) depth += (t->label == '(') - (t->label == ')');
        if (!depth && !value && t->label == '=') value = t;
        is_named |= !depth && (t->label == ':' || value);
        if (!depth && !is_named && t->kind == TOKEN_NAME) name = t;
    }
    uint64_t type = NO_TYPE;
    for (const token *part = first; part < (value ? value : t); part++)
        if (part != name) type = add_to_type(type, part);
    if (name) add_name(s, PARAMETER_NAMES, name);
    if (t > first) {
        *list_push(&s->parts[PARAMETER_TYPES]) = (uint32_t)type;
        s->types = mix(s->types, type);
    }
    return t;
}

static bool ends_head(const token *t) {
    return t->label == '{' || t->label == '=' || t->label == label_of("throws", strlen("throws"));
}

static void read_signature(key_list *parts, const token *first, const token *name,
                           const token *end) {
    g_autoptr(GString) names = g_string_new(NULL);
    signature s = {parts, names, 0};
    add_name(&s, FUNCTION_NAMES, name);
    uint64_t returned = NO_TYPE;
    const token *t = first;
    for (; t < name; t++) returned = add_to_type(returned, t);
    while (t < end && t->label != '(') t++;
    while (t < end && t->label != ')') t = read_parameter(&s, t + 1, end);
    for (t += t < end; t < end && !ends_head(t); t++) returned = add_to_type(returned, t);
    *list_push(&parts[RETURN_TYPES]) = (uint32_t)returned;
    *list_push(&parts[SIGNATURE_TYPES]) = (uint32_t)mix(s.types, returned);
    add_trigrams(&parts[SIGNATURE_NAMES], names->str, names->len);
}

/* The function's first token from a byte on, or its last. */
static const token *token_from(const syntax *read, const function_span *f, uint32_t start) {
    size_t i = f->first_token;
    while (i < f->last_token && read->tokens[i].start < start) i++;
    return read->tokens + i;
}

size_t read_signatures(key_list parts[SIGNATURE_PARTS], const program *p) {
    syntax_reader *reader = syntax_reader_new();
    pool nodes = {0};
    for (size_t i = 0; i < p->submission->file_count; i++) {
        const akin_file *file = &p->submission->files[p->file_order[i]];
        const program_token *marked = p->tokens.at + p->file_tokens[p->file_order[i]];
        syntax read = syntax_read(reader, file, &nodes, 0);
        function_list found = functions_in(file, &read, FUNCTIONS_OUTERMOST);
        for (size_t n = 0; n < found.count; n++) {
            const function_span *f = &found.at[n];
            const token *name = token_from(&read, f, f->name_start);
            if (f->name_end > f->name_start && !marked[name - read.tokens].in_base)
                read_signature(parts, read.tokens + f->first_token, name,
                               token_from(&read, f, f->body_start));
        }
        g_free(found.at);
        pool_clear(&nodes);
    }
    syntax_reader_free(reader);
    return parts[RETURN_TYPES].count;
}
