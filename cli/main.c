#include "terminal.h"
#include "verbs.h"

#include <string.h>

static void print_usage(FILE *stream) {
    fputs("akin finds source code that is alike.\n\nUsage:\n", stream);
    for (const verb *v = verbs; v->name; v++)
        fprintf(stream, "  akin %-9s %-14s %s\n", v->name, v->operands ? v->operands : "",
                v->summary);
    fputs("  akin --version\n\n"
          "In `akin check DIR`, each file or folder directly in DIR is one submission.\n"
          "`akin VERB --help` lists the options of a verb.\n"
          "Exit status: 0 it ran, 1 a --fail-on gate tripped, 2 error or nothing to compare.\n",
          stream);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_ERROR;
    }
    for (const verb *v = verbs; v->name; v++)
        if (strcmp(argv[1], v->name) == 0) return verb_run(v, argv + 1, NULL, 0);

    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
        print_usage(stdout);
    else if (strcmp(argv[1], "--version") == 0)
        printf("akin %s\n", akin_version());
    else
        return complain("unknown verb \"%s\"; see `akin --help`", argv[1]);
    return finish_printing();
}
