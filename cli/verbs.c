#include "verbs.h"

#include "terminal.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>
#ifdef AKIN_MIMALLOC
#include <mimalloc.h>
#endif

const verb verbs[] = {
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
    {"moss", "FILE...", "Check with the flags of the MOSS script, on this machine", FOR_MOSS, 0,
     NULL},
    {"eval", "PATH...", "Measure a method on labelled data", FOR_EVAL, AKIN_FORMAT_TABLE,
     eval_verb},
    {"train", "METHOD DATA...", "Train a model, or fine-tune one", FOR_TRAIN, 0, train_verb},
    {"label", "[PATH...]", "Have people grade pairs in a local page, for eval and train", FOR_LABEL,
     0, label_verb},
    {"languages", NULL, "List the languages and their extensions", FOR_LISTS, 0, languages_verb},
    {"methods", NULL, "List the methods of comparing", FOR_LISTS, 0, methods_verb},
    {0},
};

/* Otherwise the next file to be opened would get what is printed. Writing to these fails. */
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

int verb_run(const verb *v, char **arguments, const akin_team *team, unsigned jobs) {
    /* A reader that leaves early must not cost the exit status of a --fail-on gate. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* A limit on the size of files is then like a full disk. */
    fill_closed_streams();
    if (!v->run) return moss_verb(arguments);
    settings s;
    int status = EXIT_ERROR;
    bool is_parsed = options_parse(&s, v, arguments);
    s.work.team = team;
    if (!s.check.jobs) s.check.jobs = jobs;
#ifdef AKIN_MIMALLOC
    /* A large run has far fewer page faults so, but keeps memory that it has freed. */
    if (!s.work.memory && !team) mi_option_enable(mi_option_large_os_pages);
#endif
    if (is_parsed) status = s.wants_help ? finish_printing() : v->run(&s);
    settings_clear(&s);
    return status;
}
