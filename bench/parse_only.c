/* "Parsing alone", the yardstick for akin's speed: reads the files below a folder and calls
 * tree-sitter's parser on each, with its default allocator and one parser a thread.
 *
 *     bench-parse_only FOLDER [JOBS] */
#include "base/parallel.h"
#include "syntax/language.h"
#include "syntax/languages.h"

#include <glib.h>
#include <stdatomic.h>
#include <string.h>
#include <tree_sitter/api.h>

static atomic_size_t parsed;

static const TSLanguage *grammar_for(const char *path) {
    const akin_language *found = language_of_path(path);
    for (size_t i = 0; found && found->parsed && i < language_source_count; i++)
        if (strcmp(language_sources[i].name, found->name) == 0)
            return language_sources[i].grammar();
    return NULL;
}

static void *new_parser(G_GNUC_UNUSED void *context) { return ts_parser_new(); }

static void free_parser(void *parser) { ts_parser_delete(parser); }

static void parse_one(void *paths, void *parser, size_t index) {
    const char *path = ((char **)paths)[index];
    const TSLanguage *grammar = grammar_for(path);
    g_autofree char *text = NULL;
    size_t length;
    if (!grammar || !g_file_get_contents(path, &text, &length, NULL)) return;
    if (ts_parser_language(parser) != grammar) ts_parser_set_language(parser, grammar);
    TSTree *tree = ts_parser_parse_string(parser, NULL, text, (uint32_t)length);
    parsed += tree != NULL;
    ts_tree_delete(tree);
}

/* The paths below a folder, at any depth. Links to folders are not followed. */
static GPtrArray *list_below(const char *root) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(root));
    for (size_t i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GDir) folder = i && grammar_for(path) ? NULL : g_dir_open(path, 0, NULL);
        if (!folder || (i && g_file_test(path, G_FILE_TEST_IS_SYMLINK))) continue;
        for (const char *name; (name = g_dir_read_name(folder));)
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    }
    return paths;
}

int main(int argc, char **argv) {
    guint64 jobs = 0;
    bool usable =
        argc == 2 || (argc == 3 && g_ascii_string_to_unsigned(argv[2], 10, 0, 1024, &jobs, NULL));
    if (!usable || !g_file_test(argv[1], G_FILE_TEST_IS_DIR)) {
        fputs("usage: bench-parse_only FOLDER [JOBS]\n", stderr);
        return 2;
    }
    g_autoptr(GPtrArray) paths = list_below(argv[1]);
    parallel_loop loop = {.count = paths->len,
                          .context = paths->pdata,
                          .each = parse_one,
                          .begin = new_parser,
                          .end = free_parser};
    parallel_run(&loop, &(akin_options){.jobs = (unsigned)jobs});
    printf("parsed %zu files\n", (size_t)parsed);
    return parsed ? 0 : 2;
}
