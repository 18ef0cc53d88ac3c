#include "normal_text.h"

#include "represent/normal/normal.h"
#include "syntax/syntax.h"

#include <string.h>

typedef struct {
    GString *out;
    GHashTable *words, *names;
} printer;

static const char *const kind_names[] = {
    [NODE_OTHER] = "other",   [NODE_CLASS] = "class", [NODE_FUNCTION] = "function",
    [NODE_DECLARE] = "=",     [NODE_ASSIGN] = "=",    [NODE_IF] = "if",
    [NODE_LOOP] = "loop",     [NODE_EACH] = "each",   [NODE_CALL] = "call",
    [NODE_MEMBER] = "member", [NODE_INDEX] = "index", [NODE_STRING] = "string",
    [NODE_WORD] = NULL,
};

static void print_label(printer *p, uint32_t label) {
    static const char *const special[] = {NULL,    "true",     "false", "return",
                                          "break", "continue", "self",  "list"};
    const char *word = g_hash_table_lookup(p->words, GUINT_TO_POINTER(label));
    if (label % 256 == 0 && label / 256 < G_N_ELEMENTS(special)) word = special[label / 256];
    if (word) g_string_append(p->out, word);
    if (!word && label >> 24) g_string_append_c(p->out, '?');
    for (; !word && label && !(label >> 24); label >>= 8) g_string_append_c(p->out, (char)label);
}

static void print_head(printer *p, const node *n) {
    const char *kind = kind_names[n->kind];
    if (n->kind == NODE_ASSIGN) print_label(p, n->label);
    if (kind) g_string_append(p->out, kind);
    if (kind && n->symbol) g_string_append_c(p->out, ' ');
    if (node_is_own(n)) {
        void *number = g_hash_table_lookup(p->names, n->symbol);
        if (!number) number = GUINT_TO_POINTER(g_hash_table_size(p->names) + 1);
        g_hash_table_insert(p->names, n->symbol, number);
        g_string_append_printf(p->out, "v%u", GPOINTER_TO_UINT(number));
    } else if (n->kind == NODE_NUMBER && n->label >> 24) {
        g_string_append(p->out, "number");
    } else if (n->symbol || !kind) {
        print_label(p, n->symbol ? n->symbol->spelling : n->label);
    }
}

static void print_node(printer *p, const node *n, int depth);

static void print_statements(printer *p, const node *block, int depth) {
    for (const node *c = block->child; c; c = c->next) {
        g_string_append_printf(p->out, "\n%*s", 2 * depth, "");
        print_node(p, c, depth);
    }
}

static void print_node(printer *p, const node *n, int depth) {
    if (n->kind == NODE_BLOCK) {
        g_string_append_c(p->out, '{');
        print_statements(p, n, depth + 1);
        g_string_append_c(p->out, '}');
        return;
    }
    bool bracketed = n->child || n->kind == NODE_CALL;
    if (bracketed) g_string_append_c(p->out, '(');
    print_head(p, n);
    if (n->kind == NODE_CLASS) print_statements(p, n, depth + 1);
    if (n->kind == NODE_FUNCTION) print_statements(p, node_last(n->child), depth + 1);
    bool done = n->kind == NODE_CLASS || n->kind == NODE_FUNCTION;
    for (const node *c = n->child; c && !done; c = c->next) {
        g_string_append_c(p->out, ' ');
        print_node(p, c, depth);
    }
    if (bracketed) g_string_append_c(p->out, ')');
}

static void learn_words(GHashTable *words, const char *text) {
    g_auto(GStrv) parts = g_regex_split_simple("\\W+", text, 0, 0);
    for (char **part = parts; *part; part++)
        g_hash_table_insert(words, GUINT_TO_POINTER(label_of(*part, strlen(*part))),
                            g_strdup(*part));
}

char *normal_text(const akin_language *about, const char *code) {
    akin_file file = {.path = "file", .language = about, .text = code, .length = strlen(code)};
    pool nodes = {0};
    syntax_reader *reader = syntax_reader_new();
    node *root = syntax_read(reader, &file, &nodes, 0).tree;
    normalise(&(normal_tree){.root = root, .nodes = &nodes, .lang = language_load(about)});

    g_autoptr(GHashTable) words = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    learn_words(words, code);
    for (size_t i = 0; i < language_source_count; i++) learn_words(words, language_sources[i].text);
    printer p = {.out = g_string_new(NULL), .words = words, .names = names};
    print_statements(&p, root, 0);
    syntax_reader_free(reader);
    pool_clear(&nodes);
    return g_strchug(g_string_free(p.out, false));
}
