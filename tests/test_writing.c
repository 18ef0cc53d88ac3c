/* No failure leaves half a file or costs the one before, and no output replaces an input. */
#include "reading.h"
#include "shell.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK "akin check submissions --all "
#define CLONES "akin clones submissions --no-cache "
/* SQLite may leave its log, which holds nothing that counts. */
#define LISTING "cd kept; for f in $(ls -A | grep -v ^index-); do cksum $f; done"

static void a_full_disk_leaves_what_was_there(G_GNUC_UNUSED void **state) {
    run(0, "mkdir kept; akin index add code.akin submissions");
    for (const char *const *command =
             WORDS(CHECK "-o kept/pairs.csv", CHECK "--report kept/report.html",
                   CHECK "--anonymise --key kept/key.csv", CLONES "-o kept/clones.sarif",
                   CLONES "--baseline kept/baseline --update-baseline",
                   "akin compare submissions/student-0[12]/maze.py -o kept/both.json",
                   "akin moss -o kept/moss.html submissions/*/*",
                   "akin search code.akin --text maze --format json -o kept/hits",
                   "akin train knowledge submissions -o kept/model",
                   "akin index add kept/index submissions");
         *command; command++) {
        g_autofree char *limited = g_strconcat("ulimit -f 1; ", *command, NULL);
        for (int exists = 0; exists < 2; exists++) {
            run(0, LISTING);
            g_autofree char *before = g_steal_pointer(&out);
            run(2, limited);
            assert_contains(errors, "cannot ");
            run(0, LISTING);
            assert_string_equal(out, before);
            run(0, *command);
        }
    }
}

static void lost_output_is_an_error_unless_the_reader_left(G_GNUC_UNUSED void **state) {
    run(0, "akin index add code.akin submissions");
    for (const char *const *command =
             WORDS(CHECK, CLONES, "akin search code.akin --text maze --format json",
                   "akin index info code.akin", "akin languages");
         *command; command++) {
        g_autofree char *full = g_strconcat("ulimit -f 0; ", *command, " >file", NULL);
        run(2, full);
        g_autofree char *closed = g_strconcat(*command, " >&-", NULL);
        run(2, closed);
        g_autofree char *left =
            g_strconcat("mkfifo p; (: <p) & exec >p; wait; rm p; ", *command, NULL);
        run(0, left);
    }
}

/* The search has begun its output when it waits for its sentences. */
static void a_signal_leaves_no_trace(G_GNUC_UNUSED void **state) {
    run(0, "akin index add code.akin submissions; mkfifo asked; mkdir kept; echo old >kept/hits");
    char *arguments[] = {AKIN_PROGRAM, "search", "code.akin", "--queries",
                         "asked",      "-o",     "kept/hits", NULL};
    int probe = open("/proc/self/fd", O_RDONLY);
    const int signals[] = {SIGINT, SIGTERM, probe >= 0 ? SIGKILL : SIGHUP};
    close(probe);
    signal(SIGINT, SIG_DFL);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        GPid child;
        assert_true(g_spawn_async(NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                  &child, NULL));
        int asked = open("asked", O_WRONLY), status;
        kill(child, signals[i]);
        assert_int_equal(waitpid(child, &status, 0), child);
        close(asked);
        assert_int_equal(WTERMSIG(status), signals[i]);
        run(0, "ls -A kept; cat kept/hits");
        assert_string_equal(out, "hits\nold\n");
    }
}

static void a_replaced_file_keeps_its_mode_and_its_links(G_GNUC_UNUSED void **state) {
    run(0, "umask 077; touch a b; chmod 664 a; chmod 600 b; ln -s a to-a; ln -s b to-b; " CHECK
           "-o to-a; umask 022; akin train knowledge submissions -o to-b >&2; "
           "test -s a && test -s b && ls -l a b to-? | cut -c1-4,6");
    assert_string_equal(out, "-rw-w\n-rw--\nlrwxw\nlrwxw\n");
    run(2, "mkfifo p; exec 3<>p; akin train knowledge submissions -o p");
    run(0, "test -p p");
}

static void no_output_replaces_an_input(G_GNUC_UNUSED void **state) {
    put_archive("submissions/student-01/more.zip", WORDS("more.py"));
    put_text("submissions/student-02/broken.zip", "\1\2\3");
    put_text("submissions/info.csv", "filename\nstudent-01\n");
    put_text("submissions/.akin.yml", "min-tokens: 70\n");
    put_text("pairs.tsv", "student-01\tstudent-02\t1\n");
    run(0, "akin index add code.akin submissions; ln starter/maze.py hard.py");
    run(0, "find . -type f | sort | xargs cksum");
    g_autofree char *before = g_steal_pointer(&out);
    for (const char *const *command =
             WORDS(CHECK "-o submissions/student-01/more.zip",
                   CHECK "-o submissions/student-02/broken.zip", CHECK "-o submissions/info.csv",
                   CHECK "--base starter -o hard.py", CHECK "--against code.akin -o code.akin",
                   CHECK "--teams pairs.tsv -o pairs.tsv", CLONES "-o submissions/.akin.yml",
                   CLONES "-o submissions/student-03/maze.py",
                   "akin compare starter submissions -o hard.py",
                   "akin moss -b starter/maze.py -o hard.py submissions/*/*.py",
                   "akin search code.akin --code starter -o hard.py",
                   "akin search code.akin --text maze -o code.akin",
                   "akin describe hard.py --index code.akin -o code.akin",
                   "akin eval submissions --labels pairs.tsv --format json -o pairs.tsv",
                   "akin eval submissions --labels pairs.tsv -o a.svg --plot a.svg",
                   "akin train knowledge starter -o hard.py", "akin index add code.akin code.akin",
                   "akin label starter --grades pairs.tsv -o pairs.tsv");
         *command; command++) {
        run(2, *command);
        if (!g_regex_match_simple("would|part of the index", errors, 0, 0))
            fail_msg("%s: %s", *command, errors);
    }
    run(0, "find . -type f | sort | xargs cksum");
    assert_string_equal(out, before);
}

static const struct CMUnitTest tests[] = {
    course_test(a_full_disk_leaves_what_was_there),
    course_test(lost_output_is_an_error_unless_the_reader_left),
    course_test(a_signal_leaves_no_trace),
    course_test(a_replaced_file_keeps_its_mode_and_its_links),
    course_test(no_output_replaces_an_input),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
