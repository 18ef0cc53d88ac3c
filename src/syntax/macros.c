/* Expands macros so that `rep(i, n)` parses and a call renamed by `#define` is the same call.
 *
 * Headers are not read. A condition that the file does not settle, such as `#ifdef DEBUG`, keeps
 * every branch, since the compiler's flags may pick any. Past a limit on depth or growth, macros
 * stay as they are written. */
#include "syntax/macros.h"

#include "base/label.h"

#include <string.h>

enum { MOST_PARAMETERS = 32, MOST_DEPTH = 32, MOST_GROWTH = 16, PASTE = LABEL2('#', '#') };

typedef struct {
    const token *at, *end;
} range;

typedef struct {
    uint32_t parameters[MOST_PARAMETERS];
    int parameter_count; /* -1 if it takes no brackets. */
    bool variadic, active;
    range body;
} macro;

typedef enum { UNKNOWN, HOLDS, FAILS } truth;

typedef struct {
    bool skipping;
    bool settled; /* A branch that is known to hold has been seen. */
} conditional;

typedef struct {
    const language *lang;
    GStringChunk *texts;
    GHashTable *macros; /* By label. */
    LIST(conditional) open;
    int64_t budget; /* Bytes that expansion may still look at or make. */
} preprocessor;

static bool says(const token *t, const char *word) {
    return t->label == label_of(word, strlen(word));
}

static macro *macro_named(const preprocessor *p, const token *t) {
    if (t->kind != TOKEN_NAME && t->kind != TOKEN_KEYWORD) return NULL;
    return g_hash_table_lookup(p->macros, GUINT_TO_POINTER(t->label));
}

static void define(preprocessor *p, range line) {
    const token *name = line.at, *t = name + 1;
    macro m = {.parameter_count = -1};
    if (t < line.end && t->label == '(' && t->start == name->end) {
        for (m.parameter_count = 0, t++; t < line.end && t->label != ')'; t++) {
            if (m.parameter_count == MOST_PARAMETERS) return;
            if (t->kind == TOKEN_NAME || t->kind == TOKEN_KEYWORD)
                m.parameters[m.parameter_count++] = t->label;
            if (t->label == '.' && !m.variadic && t[-1].kind == TOKEN_SYMBOL)
                m.parameters[m.parameter_count++] = label_of("__VA_ARGS__", strlen("__VA_ARGS__"));
            m.variadic |= t->label == '.';
        }
        if (t++ == line.end) return;
    }
    m.body = (range){t, line.end};
    g_hash_table_insert(p->macros, GUINT_TO_POINTER(name->label), g_memdup2(&m, sizeof m));
}

/* Splits the bracketed arguments that `rest` starts with. Returns the closing bracket, or NULL. */
static const token *split_arguments(range arguments[], preprocessor *p, const macro *m,
                                    range rest) {
    if (rest.at == rest.end || rest.at->label != '(') return NULL;
    int depth = 0, count = 0;
    arguments[0].at = rest.at + 1;
    for (const token *t = rest.at; t < rest.end && p->budget-- > 0; t++) {
        depth += (t->label == '(') - (t->label == ')');
        bool last = count + 1 >= m->parameter_count;
        if (depth == 0) {
            arguments[count].end = t;
            return t;
        }
        if (depth == 1 && t->label == ',' && !last) {
            arguments[count++].end = t;
            arguments[count].at = t + 1;
        }
    }
    return NULL;
}

static void append(token_list *out, preprocessor *p, const token *t, bool paste) {
    p->budget -= t->length;
    if (!paste || !out->count) {
        *list_push(out) = *t;
        return;
    }
    const token *left = &out->at[--out->count];
    p->budget -= left->length;
    g_autofree char *text =
        g_strdup_printf("%.*s%.*s", (int)left->length, left->text, (int)t->length, t->text);
    lex(out, p->lang, g_string_chunk_insert(p->texts, text));
}

static void expand(token_list *out, preprocessor *p, range in, int depth);

/* The macro's body with its parameters replaced. `#x` becomes a string of no interest. */
static void substitute(token_list *out, preprocessor *p, const macro *m, const range arguments[],
                       int depth) {
    static const token string = {"\"\"", 2, LABEL2('"', '"'), .kind = TOKEN_STRING};
    for (const token *t = m->body.at; t < m->body.end && p->budget-- > 0; t++) {
        if (t->kind == TOKEN_COMMENT || t->label == PASTE) continue;
        bool paste = t > m->body.at && t[-1].label == PASTE;
        int i = m->parameter_count - 1;
        while (i >= 0 && m->parameters[i] != t->label) i--;
        if (t->label == '#' && t + 1 < m->body.end) {
            append(out, p, &string, false);
            t++;
        } else if (i < 0) {
            append(out, p, t, paste);
        } else if (paste || (t + 1 < m->body.end && t[1].label == PASTE)) {
            for (const token *a = arguments[i].at; a != arguments[i].end; a++)
                append(out, p, a, paste && a == arguments[i].at);
        } else {
            expand(out, p, arguments[i], depth + 1);
        }
    }
}

/* Expands the use of a macro that `in` starts with. Returns its last token, or NULL if it is none.
 */
static const token *expand_use(token_list *out, preprocessor *p, range in, int depth) {
    macro *m = macro_named(p, in.at);
    if (!m || m->active || depth > MOST_DEPTH || p->budget <= 0) return NULL;
    range arguments[MOST_PARAMETERS] = {0};
    const token *last = in.at;
    if (m->parameter_count >= 0) last = split_arguments(arguments, p, m, (range){last + 1, in.end});
    if (!last) return NULL;

    size_t first = out->count;
    token_list body = {0};
    substitute(&body, p, m, arguments, depth);
    m->active = true;
    if (body.count) expand(out, p, (range){body.at, body.at + body.count}, depth + 1);
    m->active = false;
    g_free(body.at);
    for (size_t i = first; i < out->count; i++) {
        out->at[i].start = in.at->start;
        out->at[i].end = last->end;
        out->at[i].starts_line = i == first && in.at->starts_line;
    }
    return last;
}

static void expand(token_list *out, preprocessor *p, range in, int depth) {
    for (; in.at != in.end; in.at++) {
        const token *last = expand_use(out, p, in, depth);
        if (last) in.at = last;
        if (!last) *list_push(out) = *in.at;
        if (!last && depth) p->budget -= in.at->length;
    }
}

/* Settles `#if 0`, `#if FLAG` and `#ifdef FLAG` for a FLAG that the file defines. */
static truth evaluate(const preprocessor *p, range line) {
    const token *directive = line.at++;
    while (line.end > line.at && line.end[-1].kind == TOKEN_COMMENT) line.end--;
    while (line.end - line.at > 2 && line.at->label == '(' && line.end[-1].label == ')')
        line = (range){line.at + 1, line.end - 1};
    if (line.end - line.at != 1) return UNKNOWN;
    const macro *m = macro_named(p, line.at);
    if (says(directive, "ifdef")) return m ? HOLDS : UNKNOWN;
    if (says(directive, "ifndef")) return m ? FAILS : UNKNOWN;
    const token *value = m && m->body.end - m->body.at == 1 ? m->body.at : line.at;
    if (value->label == '0' || says(value, "false")) return FAILS;
    return value->label == '1' || says(value, "true") ? HOLDS : UNKNOWN;
}

static bool skipping(const preprocessor *p) {
    return p->open.count && p->open.at[p->open.count - 1].skipping;
}

/* `line` starts after the `#`. */
static void obey(preprocessor *p, range line) {
    const token *word = line.at;
    bool opens = says(word, "if") || says(word, "ifdef") || says(word, "ifndef");
    if (opens) {
        conditional inner = {.settled = skipping(p)};
        *list_push(&p->open) = inner;
    }
    if (p->open.count && (opens || says(word, "elif") || says(word, "else"))) {
        conditional *c = &p->open.at[p->open.count - 1];
        truth value = evaluate(p, line);
        c->skipping = c->settled || value == FAILS;
        c->settled |= value == HOLDS;
    } else if (p->open.count && says(word, "endif")) {
        p->open.count--;
    } else if (!skipping(p) && ++line.at < line.end) {
        if (says(word, "define")) define(p, line);
        if (says(word, "undef")) g_hash_table_remove(p->macros, GUINT_TO_POINTER(line.at->label));
    }
}

static bool opens_directive(const token *t) { return t->starts_line && t->label == '#'; }

static void append_as(token_list *out, range in, token_kind kind) {
    for (; in.at < in.end; in.at++) {
        token *t = list_push(out);
        *t = *in.at;
        if (t->kind != TOKEN_COMMENT) t->kind = kind;
    }
}

void expand_macros(token_list *tokens, const language *lang, GStringChunk *texts) {
    if (!tokens->count) return;
    const token *end = tokens->at + tokens->count;
    preprocessor p = {
        .lang = lang,
        .texts = texts,
        .macros = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .budget = MIN(MOST_GROWTH * (int64_t)end[-1].end, 4 << 20) + (64 << 10),
    };
    token_list out = {0};
    list_reserve(&out, tokens->count);
    for (const token *t = tokens->at, *next; t < end; t = next) {
        next = t + 1;
        if (opens_directive(t)) {
            while (next < end && !next->starts_line) next++;
            if (t + 1 < next) obey(&p, (range){t + 1, next});
            append_as(&out, (range){t, next}, TOKEN_IMPORT);
            continue;
        }
        while (next < end && !opens_directive(next)) next++;
        if (skipping(&p)) append_as(&out, (range){t, next}, TOKEN_COMMENT);
        if (!skipping(&p)) expand(&out, &p, (range){t, next}, 0);
    }
    g_hash_table_unref(p.macros);
    g_free(p.open.at);
    g_free(tokens->at);
    *tokens = out;
}
