/* For bench/ports.py, which scrambles names: prints the tokens of each file, and the names that it
 * declares, assigns or uses as a variable.
 *
 *     bench-names FILE...
 *
 * A line is `file PATH`, or a kind with a range of bytes: `name`, `declared`, `keyword`, `number`,
 * `string`, `symbol` or `comment`. The files must be UTF-8 with LF line ends. */
#include "represent/normal/passes.h"
#include "syntax/syntax.h"

static void collect(GHashTable *declared, const node *n) {
    if (node_is_own(n) && n->label) g_hash_table_add(declared, GUINT_TO_POINTER(n->label));
    for (const node *c = n->child; c; c = c->next) collect(declared, c);
}

static void print_file(syntax_reader *reader, const akin_file *file) {
    static const char *const kinds[] = {"name", "keyword", "number", "string", "symbol", "comment"};
    const language *lang = language_load(file->language);
    pool nodes = {0};
    normal_tree tree = {syntax_read(reader, file, &nodes, 0).tree, &nodes, lang, NULL};
    resolve_names(&tree);
    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    collect(declared, tree.root);
    pool_clear(&nodes);

    token_list tokens = {0};
    lex(&tokens, lang, file->text);
    printf("file %s\n", file->path);
    for (const token *t = tokens.at; t < tokens.at + tokens.count; t++) {
        bool is_declared =
            t->kind == TOKEN_NAME && g_hash_table_contains(declared, GUINT_TO_POINTER(t->label));
        const char *kind = t->kind < G_N_ELEMENTS(kinds) ? kinds[t->kind] : "directive";
        printf("%s %u %u\n", is_declared ? "declared" : kind, t->start, t->end);
    }
    g_free(tokens.at);
}

int main(int argc, char **argv) {
    syntax_reader *reader = syntax_reader_new();
    int status = 0;
    for (int i = 1; i < argc && !status; i++) {
        g_autofree char *text = NULL;
        akin_file file = {.path = argv[i], .language = language_of_path(argv[i])};
        if (file.language && g_file_get_contents(argv[i], &text, &file.length, NULL)) {
            file.text = text;
            print_file(reader, &file);
        } else {
            fprintf(stderr, "bench-names: cannot read %s\n", argv[i]);
            status = 2;
        }
    }
    syntax_reader_free(reader);
    return status;
}
