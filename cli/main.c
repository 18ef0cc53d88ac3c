#include "terminal.h"
#include "verbs.h"

#include <signal.h>
#include <string.h>
#ifdef AKIN_MIMALLOC
#include <mimalloc.h>
#endif

static const verb verbs[] = {
    {"check", "PATH...", "Find the submissions that may be copies of each other", FOR_CHECK,
     AKIN_FORMAT_TABLE, check_verb},
    {"clones", "PATH...", "Find the duplicated functions and fragments, in any language",
     FOR_CLONES, AKIN_FORMAT_TABLE, clones_verb},
    {"compare", "A B", "Answer both questions for two files, or check two folders as a port",
     FOR_COMPARE, AKIN_FORMAT_SIDE_BY_SIDE, compare_verb},
    {"index", "ACTION INDEX", "Keep code in one file: add PATH..., remove NAME... or info",
     FOR_INDEX, AKIN_FORMAT_TABLE, index_verb},
    {"search", "INDEX", "Find code in an index, by a sentence or a snippet", FOR_FINDING,
     AKIN_FORMAT_TABLE, search_verb},
    {"describe", "FILE", "Say what code does, from an index's descriptions", FOR_DESCRIBE,
     AKIN_FORMAT_TABLE, describe_verb},
    {"moss", "FILE...", "Check with the flags of the MOSS script, on this machine", 0, 0, NULL},
    {"eval", "PATH...", "Measure a method on labelled data", FOR_EVAL, AKIN_FORMAT_TABLE,
     eval_verb},
    {"train", "METHOD DATA...", "Train a model, or fine-tune one", FOR_TRAIN, 0, train_verb},
    {"label", "[PATH...]", "Have people grade pairs in a local page, for eval and train", FOR_LABEL,
     0, label_verb},
    {"languages", NULL, "List the languages and their extensions", FOR_LISTS, 0, languages_verb},
    {"methods", NULL, "List the methods of comparing", FOR_LISTS, 0, methods_verb},
};

static void print_usage(FILE *stream) {
    fputs("akin finds source code that is alike.\n\nUsage:\n", stream);
    for (const verb *v = verbs; v < verbs + G_N_ELEMENTS(verbs); v++)
        fprintf(stream, "  akin %-9s %-14s %s\n", v->name, v->operands ? v->operands : "",
                v->summary);
    fputs("  akin --version\n\n"
          "In `akin check DIR`, each file or folder directly in DIR is one submission.\n"
          "`akin VERB --help` lists the options of a verb.\n"
          "Exit status: 0 it ran, 1 a --fail-on gate tripped, 2 error or nothing to compare.\n",
          stream);
}

static int run_verb(const verb *v, char **arguments) {
    settings s;
    int status = EXIT_ERROR;
    if (options_parse(&s, v, arguments)) status = s.wants_help ? finish_printing() : v->run(&s);
    settings_clear(&s);
    return status;
}

int main(int argc, char **argv) {
#ifdef AKIN_MIMALLOC
    mi_option_enable(mi_option_large_os_pages); /* A large run has far fewer page faults. */
#endif
    /* A reader that leaves early must not cost the exit status of a --fail-on gate. */
    signal(SIGPIPE, SIG_IGN);
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_ERROR;
    }
    if (strcmp(argv[1], "moss") == 0) return moss_verb(argv + 1);
    for (const verb *v = verbs; v < verbs + G_N_ELEMENTS(verbs); v++)
        if (strcmp(argv[1], v->name) == 0) return run_verb(v, argv + 1);

    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
        print_usage(stdout);
    else if (strcmp(argv[1], "--version") == 0)
        printf("akin %s\n", akin_version());
    else
        return complain("unknown verb \"%s\"; see `akin --help`", argv[1]);
    return finish_printing();
}
