#include "terminal.h"
#include "verbs.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
#ifdef AKIN_MIMALLOC
#include <mimalloc.h>
#endif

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

static int run_verb(const verb *v, char **arguments) {
    settings s;
    int status = EXIT_ERROR;
    if (options_parse(&s, v, arguments)) status = s.wants_help ? finish_printing() : v->run(&s);
    settings_clear(&s);
    return status;
}

/* Otherwise the next file to be opened would get what is printed. Writing to these fails. */
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv) {
#ifdef AKIN_MIMALLOC
    mi_option_enable(mi_option_large_os_pages); /* A large run has far fewer page faults. */
#endif
    /* A reader that leaves early must not cost the exit status of a --fail-on gate. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* A limit on the size of files is then like a full disk. */
    fill_closed_streams();
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_ERROR;
    }
    if (strcmp(argv[1], "moss") == 0) return moss_verb(argv + 1);
    for (const verb *v = verbs; v->name; v++)
        if (strcmp(argv[1], v->name) == 0) return run_verb(v, argv + 1);

    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
        print_usage(stdout);
    else if (strcmp(argv[1], "--version") == 0)
        printf("akin %s\n", akin_version());
    else
        return complain("unknown verb \"%s\"; see `akin --help`", argv[1]);
    return finish_printing();
}
