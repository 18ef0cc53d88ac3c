/* The tree says where a function starts and how far its last node lies. It has no brackets,
 * modifiers or comments, so the exact edges come from the tokens and their layout. */
#include "syntax/functions.h"

#include "base/order.h"

#include <string.h>

enum { DEEPEST = 8 };
enum { LABEL_END = LABEL2('e', 'n') | 'd' << 16, LABEL_HAS_TYPE = LABEL2(':', ':') };

/* A function as the tree has it, in tokens. */
typedef struct {
    uint32_t label;
    size_t first, body, last;
    node *function;
    const node *parent;
    bool is_named;
} outline;

typedef struct {
    const language *lang;
    const char *text;
    const token *tokens;
    size_t count;
    function_scope scope;
    uint32_t *indents; /* Of each token's line. */
    LIST(outline) outlines;
    size_t floor; /* The first token after the previous function. */
} finder;

static bool opens(const token *t) { return t->label == '(' || t->label == '[' || t->label == '{'; }

static bool closes(const token *t) { return t->label == ')' || t->label == ']' || t->label == '}'; }

/* How many line ends lie before token `i`. The file's start counts as one. */
static int breaks_before(const finder *f, size_t i) {
    if (!i) return 1;
    int breaks = 0;
    for (uint32_t at = f->tokens[i - 1].end; at < f->tokens[i].start; at++)
        breaks += f->text[at] == '\n';
    return breaks;
}

static void measure_indents(finder *f) {
    f->indents = g_new0(uint32_t, f->count);
    uint32_t indent = 0;
    for (size_t i = 0; i < f->count; i++) {
        if (breaks_before(f, i)) {
            indent = 0;
            for (uint32_t at = f->tokens[i].start; at && f->text[at - 1] != '\n'; at--)
                indent += f->text[at - 1] == '\t' ? 8 : 1;
        }
        f->indents[i] = indent;
    }
}

/* The first token of code at or after `i`, or the number of tokens. */
static size_t code_from(const finder *f, size_t i) {
    while (i < f->count && !token_is_code(f->tokens[i].kind)) i++;
    return i;
}

static size_t last_token(const node *n) {
    size_t last = n->token;
    for (const node *c = n->child; c; c = c->next) {
        size_t inner = last_token(c);
        last = MAX(last, inner);
    }
    return last;
}

/* The tree gives no name to a member such as `init`, to `a.b = function` or to `{b: function}`. */
static bool is_named(const finder *f, const node *function, const node *parent) {
    if (function->label || parent->kind == NODE_CLASS) return true;
    if (!f->lang->names_lambdas || function->token < 2) return false;
    const token *t = &f->tokens[function->token];
    if (parent->kind == NODE_ASSIGN) return t[-1].label == '=' && t[-2].kind == TOKEN_NAME;
    return parent->kind == NODE_OTHER && t->kind == TOKEN_KEYWORD && t[-1].label == ':' &&
           t[-2].starts_line;
}

/* After a macro that the file does not define, `namespace name {` reads like a function. */
static bool lacks_parameters(const finder *f, const node *function) {
    if (!f->lang->has_macros) return false;
    for (size_t i = function->token; i < function->child->next->token; i++)
        if (f->tokens[i].label == '(') return false;
    return true;
}

static void collect_outlines(finder *f, const node *parent) {
    for (node *n = parent->child; n; n = n->next) {
        bool named = n->kind == NODE_FUNCTION && is_named(f, n, parent);
        bool wanted = named || (n->kind == NODE_FUNCTION && f->scope == FUNCTIONS_NESTED);
        if (!wanted || lacks_parameters(f, n)) {
            collect_outlines(f, n);
            continue;
        }
        const node *body = n->child->next;
        const token *first = &f->tokens[n->token];
        bool has_body = body->child || body->token != n->token;
        size_t last = last_token(n);
        bool is_from_macro = first->start == f->tokens[last].start;
        if (has_body && !is_from_macro)
            *list_push(&f->outlines) =
                (outline){n->label, n->token, body->token, last, n, parent, named};
    }
}

static int by_first_token(const void *a, const void *b) {
    const outline *x = a, *y = b;
    return ORDER(x->first, y->first) ?: ORDER(y->last, x->last);
}

/* Whether the brace at `i` opens the body, unlike a table that is its first statement. */
static bool opens_body(const finder *f, const outline *o, size_t i) {
    return f->tokens[i].label == '{' && i <= o->body &&
           !(f->tokens[i].starts_line && f->indents[i] > f->indents[o->first]);
}

/* The function's last token, before `limit`. Past its last node, it runs to the brace that closes
 * its body, or else as far as the lines are indented under it. */
static size_t find_end(const finder *f, const outline *o, size_t limit) {
    uint32_t indent = f->indents[o->first];
    size_t end = o->first, opener = o->first;
    int depth = 0;
    bool ends_at_comma = f->lang->names_lambdas;
    for (size_t i = o->first; i < limit; i = code_from(f, i + 1)) {
        const token *t = &f->tokens[i];
        /* Statements that can never run have no nodes. */
        if (i > o->last && !depth && t->starts_line && t->kind != TOKEN_SYMBOL)
            ends_at_comma = false;
        if (i > o->last && !depth && (closes(t) || (t->label == ',' && ends_at_comma))) break;
        if (i > o->last && t->starts_line && f->indents[i] <= indent) {
            bool more_close = depth > 1 && i + 1 < limit && closes(t + 1);
            if (f->indents[i] == indent && t->label == (depth ? '}' : LABEL_END) && !more_close)
                return i;
            if (!depth && t->label != '{') break;
        }
        end = i;
        if (opens(t) && !depth++) opener = i;
        if (closes(t) && depth && !--depth && i >= o->last && opens_body(f, o, opener)) break;
    }
    return end;
}

/* Whether `o` is an equation that starts with the name `label`, as in Haskell. */
static bool is_equation_of(const finder *f, const outline *o, uint32_t label) {
    return f->lang->curries && o->label == label && f->tokens[o->first].label == label;
}

/* The token that opens the bracket which closes at `i`, or `i` if there is none. */
static size_t opener_of(const finder *f, size_t i) {
    int depth = 0;
    for (size_t at = i + 1; at-- > f->floor;) {
        depth += closes(&f->tokens[at]) - opens(&f->tokens[at]);
        if (!depth) return at;
    }
    return i;
}

/* Where the annotation that ends just before `i` starts: `@a.b(c)`, `#[a]` or `[a]`. Or `i`. */
static size_t annotation_before(const finder *f, size_t i) {
    if (i == f->floor) return i;
    const token *t = f->tokens;
    size_t at = i - 1;
    if (t[at].label == ']') {
        at = opener_of(f, at);
        if (at > f->floor && t[at - 1].label == '#') at--;
        bool stands_alone = t[at].starts_line || (at > f->floor && t[at - 1].label == ']');
        return at < i - 1 && stands_alone ? at : i;
    }
    if (t[at].label == ')') at = MAX(opener_of(f, at), f->floor + 1) - 1;
    while (at >= f->floor + 2 && (t[at - 1].label == '.' || t[at - 1].label == ':')) at -= 2;
    if (t[at].label != '@' && t[at].text[0] == '@' && t[at].kind == TOKEN_NAME) return at;
    return at > f->floor && t[at - 1].label == '@' ? at - 1 : i;
}

/* The first token from `i` that is not part of an annotation or a comment, at most `limit`. */
static size_t skip_annotations(const finder *f, size_t i, size_t limit) {
    size_t start = i;
    int depth = 0;
    for (; i < limit; i++) {
        const token *t = &f->tokens[i];
        if (i == start && !strchr("@#[", t->text[0]) && t->kind != TOKEN_COMMENT) break;
        depth += opens(t) - closes(t);
        bool goes_on = t[1].label == '(' || t[1].label == '.' || t[1].label == ':';
        if (depth || goes_on) continue;
        if (t->kind == TOKEN_COMMENT || annotation_before(f, i + 1) == start) start = i + 1;
    }
    return start;
}

/* Where a line `name :: type` starts, if one is just above the equation at `i`. Or `i`. */
static size_t signature_before(const finder *f, size_t i) {
    for (size_t at = i; at-- > f->floor;) {
        const token *t = &f->tokens[at];
        if (!t->starts_line || t->kind == TOKEN_COMMENT || f->indents[at] > f->indents[i]) continue;
        return t->label == f->tokens[i].label && t[1].label == LABEL_HAS_TYPE ? at : i;
    }
    return i;
}

/* Takes in what the tree leaves out: `export const f =`, `template <class T>` or a macro. */
static size_t find_start(const finder *f, const outline *o) {
    if (is_equation_of(f, o, o->label)) return signature_before(f, o->first);
    size_t start = o->first;
    while (start > f->floor && breaks_before(f, start) <= f->lang->has_macros) {
        const token *t = &f->tokens[start - 1];
        if (!token_is_code(t->kind) || opens(t) || t->label == ';' || t->label == '}') break;
        if (t->label == (f->lang->has_macros ? ':' : ',')) break;
        start--;
    }
    return skip_annotations(f, start, o->body);
}

static bool is_line_comment(const finder *f, const token *t) {
    for (size_t i = 0; i < f->lang->span_count; i++) {
        const span_rule *rule = &f->lang->spans[i];
        if (g_str_has_prefix(t->text, rule->open)) return !rule->close;
    }
    return false;
}

/* Whether the comment is for a tool: `#!`, `<?php`, `{-# INLINE f #-}` or `#[attribute]`. */
static bool is_directive(const token *t) {
    static const char *const openers[] = {"#!", "<", "?>", "{-#", "#["};
    for (size_t i = 0; i < G_N_ELEMENTS(openers); i++)
        if (!strncmp(t->text, openers[i], strlen(openers[i]))) return true;
    return false;
}

static bool is_licence(const char *text, size_t length) {
    static const char *const marks[] = {"copyright", "spdx-license", "licensed under",
                                        "public license", "all rights reserved"};
    g_autofree char *lower = g_ascii_strdown(text, (gssize)length);
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (strstr(lower, marks[i])) return true;
    return false;
}

/* Whether token `i` is a comment for people that does not trail a line of code. */
static bool is_prose(const finder *f, size_t i) {
    const token *t = &f->tokens[i];
    return t->kind == TOKEN_COMMENT && t->starts_line && !is_directive(t);
}

/* The first of the run of line comments that ends at `i`. */
static size_t run_start(const finder *f, size_t i) {
    while (i > f->floor && breaks_before(f, i) == 1 && is_prose(f, i - 1) &&
           is_line_comment(f, &f->tokens[i - 1]))
        i--;
    return i;
}

/* Goes up from token `i`, past annotations. A block comment may stand a blank line away, and wins
 * over line comments below it, which are then remarks for a linter or a maintainer. */
static void find_comment(const finder *f, size_t i, function_span *span) {
    while (i > f->floor) {
        const token *t = &f->tokens[i - 1];
        int breaks = breaks_before(f, i);
        if (!is_prose(f, i - 1)) {
            size_t above = t->kind == TOKEN_COMMENT ? i - 1 : annotation_before(f, i);
            if (above == i || breaks > 1) return;
            i = above;
            continue;
        }
        bool is_line = is_line_comment(f, t), has_doc = span->doc_end > 0;
        if (breaks > (is_line || has_doc ? 1 : 2)) return;
        i = is_line ? run_start(f, i - 1) : i - 1;
        uint32_t start = f->tokens[i].start;
        if (is_licence(f->text + start, t->end - start)) return;
        span->doc_start = start;
        span->doc_end = t->end;
        if (!is_line) return;
    }
}

/* The string that stands alone after the colon which opens the body, or NULL. */
static const token *find_docstring(const finder *f, const outline *o, size_t end) {
    int depth = 0;
    for (size_t i = o->first; i < o->body && i < end; i++) {
        depth += opens(&f->tokens[i]) - closes(&f->tokens[i]);
        if (depth || f->tokens[i].label != ':') continue;
        size_t at = code_from(f, i + 1);
        if (at > end || f->tokens[at].kind != TOKEN_STRING) return NULL;
        size_t next = code_from(f, at + 1);
        return next > end || f->tokens[next].starts_line ? &f->tokens[at] : NULL;
    }
    return NULL;
}

/* The token that spells its label, or else the word before its parameters, `=` or `:`. */
static const token *find_name(const finder *f, const outline *o, size_t start) {
    if (!o->is_named) return NULL;
    /* `name =` may stand on the line above. */
    if (start >= 2 && f->tokens[start - 1].label == '=') return &f->tokens[start - 2];
    for (size_t i = start; i <= o->last && o->label; i++) {
        bool is_qualifier =
            i < o->last && f->tokens[i + 1].label == LABEL_HAS_TYPE && !f->lang->curries;
        if (f->tokens[i].label == o->label && !is_qualifier) return &f->tokens[i];
    }
    for (size_t i = MAX(start, 1); i <= o->body; i++) {
        const token *t = &f->tokens[i];
        bool follows_name = t->label == '(' || t->label == '=' || t->label == ':';
        if (follows_name && t[-1].kind <= TOKEN_KEYWORD) return t - 1;
    }
    return NULL;
}

/* Go's receiver is the first statement of the body, though it stands before the name. */
static size_t find_body(const finder *f, const outline *o, const token *name, size_t end) {
    if (!name || name < &f->tokens[o->body]) return o->body;
    int depth = 0;
    for (size_t i = name - f->tokens; i < end; i++) {
        if (!depth && f->tokens[i].label == '{' && f->tokens[i + 1].label != '}') return i;
        depth += opens(&f->tokens[i]) - closes(&f->tokens[i]);
    }
    return o->body;
}

static void add_function(finder *f, function_list *found, const outline *o, size_t limit,
                         uint32_t depth) {
    size_t start = find_start(f, o), end = find_end(f, o, limit);
    const token *name = find_name(f, o, start);
    size_t body = find_body(f, o, name, end);
    function_span span = {.start = f->tokens[start].start,
                          .end = f->tokens[end].end,
                          .first_token = start,
                          .body_start = f->tokens[CLAMP(body, start, end)].start,
                          .last_token = end,
                          .depth = depth,
                          .function = o->function,
                          .parent = o->parent};
    const token *docstring = find_docstring(f, o, end);
    if (docstring) {
        span.doc_start = docstring->start;
        span.doc_end = docstring->end;
    } else {
        find_comment(f, start, &span);
    }
    if (name) {
        span.name_start = name->start;
        span.name_end = name->end;
    }
    /* The tokens of one macro all lie at the same bytes, so two functions could share them. */
    bool overlaps = f->floor && span.start < f->tokens[f->floor - 1].end;
    f->floor = end + 1;
    if (span.start < span.end && !overlaps && docstring != &f->tokens[end])
        *list_push(found) = span;
}

/* Adds the outermost functions under `root`, which lie from token `floor` up to `limit`. */
static void add_functions(finder *f, function_list *found, const node *root, size_t floor,
                          size_t limit, uint32_t depth) {
    f->outlines.count = 0;
    collect_outlines(f, root);
    if (!f->outlines.count) return;
    list_sort(&f->outlines, by_first_token);
    if (!f->indents) measure_indents(f);
    f->floor = floor;
    const outline *next = f->outlines.at, *end = next + f->outlines.count;
    while (next < end) {
        outline o = *next++;
        for (; next < end && (next->first <= o.last || is_equation_of(f, next, o.label)); next++)
            o.last = MAX(o.last, next->last);
        if (o.first >= f->floor && o.first < limit)
            add_function(f, found, &o, next < end ? MIN(next->first, limit) : limit, depth);
    }
}

int function_span_order(const void *a, const void *b) {
    const function_span *x = a, *y = b;
    return ORDER(x->start, y->start) ?: ORDER(x->depth, y->depth);
}

function_list functions_in(const akin_file *file, const syntax *read, function_scope scope) {
    finder f = {language_load(file->language), file->text, read->tokens, read->token_count,
                .scope = scope};
    function_list found = {0};
    add_functions(&f, &found, read->tree, 0, f.count, 0);
    for (size_t i = 0; scope == FUNCTIONS_NESTED && i < found.count; i++) {
        function_span outer = found.at[i];
        if (outer.depth == DEEPEST) continue;
        add_functions(&f, &found, outer.function, outer.first_token + 1, outer.last_token + 1,
                      outer.depth + 1);
    }
    list_sort(&found, function_span_order);
    g_free(f.indents);
    g_free(f.outlines.at);
    return found;
}

function_list find_functions(syntax_reader *reader, const akin_file *file) {
    pool nodes = {0};
    syntax read = syntax_read(reader, file, &nodes, 0);
    function_list found = functions_in(file, &read, FUNCTIONS_OUTERMOST);
    pool_clear(&nodes);
    for (size_t i = 0; i < found.count; i++) found.at[i].parent = found.at[i].function = NULL;
    return found;
}

bool is_one_function(syntax_reader *reader, const akin_language *lang, const GString *code) {
    akin_file file = {.path = "", .language = lang, .text = code->str, .length = code->len};
    function_list found = find_functions(reader, &file);
    bool whole = found.count && 2 * (size_t)(found.at->end - found.at->start) > code->len;
    g_free(found.at);
    return whole;
}
