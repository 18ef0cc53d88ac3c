/* The program as a user runs it, on a copy of the example course. */
#include "support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK "akin check submissions --base starter"

static char *out, *errors;

/* Runs a shell command in which `akin` is the program under test. Sets `out` and `errors`. */
static void run(int expected_status, const char *command) {
    g_clear_pointer(&out, g_free);
    g_clear_pointer(&errors, g_free);
    g_autofree char *script = g_strconcat("akin() { \"$0\" \"$@\"; }; ", command, NULL);
    char *arguments[] = {"/bin/sh", "-c", script, AKIN_PROGRAM, NULL};
    int status;
    assert_true(g_spawn_sync(NULL, arguments, NULL, 0, NULL, NULL, &out, &errors, &status, NULL));
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status)
        fail_msg("%s\nexited with %d, not %d:\n%s", command, WEXITSTATUS(status), expected_status,
                 errors);
}

static void assert_same_output(const char *command, const char *other) {
    run(0, command);
    g_autofree char *first = g_steal_pointer(&out);
    assert_string_not_equal(first, "");
    run(0, other);
    assert_string_equal(out, first);
}

static void assert_error(const char *command, const char *cause) {
    run(2, command);
    assert_string_equal(out, "");
    assert_contains(errors, cause);
}

static int enter_course(void **state) {
    if (scratch_enter(state) != 0) return -1;
    run(0, "cp -R '" AKIN_TESTS_DIR "/../examples/course/.' .");
    return 0;
}

#define course_test(test) cmocka_unit_test_setup_teardown(test, enter_course, scratch_leave)

static void the_demo_finds_the_copies_and_nothing_else(G_GNUC_UNUSED void **state) {
    run(0, CHECK);
    assert_contains(out, "in 2 groups.");
    assert_contains(
        out, "\n  submissions/student-03\n  submissions/student-08\n  submissions/student-14\n\n");
    assert_contains(out, "\n  submissions/student-04\n  submissions/student-11\n\n");
    assert_contains(out, "maze.py:");
    assert_string_equal(errors, "akin: submissions/student-13: too short to judge\n");
}

static void options_select_the_pairs(G_GNUC_UNUSED void **state) {
    run(0, CHECK " --format tsv --all | wc -l");
    assert_string_equal(out, "91\n");
    assert_same_output(CHECK " --format tsv --all | head -n 7", CHECK " --format=tsv --top 7");
    assert_same_output(CHECK
                       " --format tsv --all | awk '$3 >= 0.3 && $5 == \"scored\"' | cut -f 1-3",
                       CHECK " --format tsv --threshold 0.3 | cut -f 1-3");
}

static void threads_and_argument_order_change_nothing(G_GNUC_UNUSED void **state) {
    assert_same_output("akin check $(ls submissions/*/*) --all --format json --jobs 1",
                       "akin check --jobs 5 --all --format json $(ls -r submissions/*/*)");
}

static void gates_set_the_exit_status(G_GNUC_UNUSED void **state) {
    run(1, CHECK " --fail-on flagged");
    assert_contains(out, "Group 1");
    run(0, CHECK " --fail-on skipped");
    run(0, "rm -r submissions/student-08 submissions/student-1[14]; " CHECK " --fail-on flagged");
    put_text("submissions/student-01/essay.docx", "essay");
    run(1, CHECK " --fail-on flagged,skipped");
    run(1, CHECK " --fail-on skipped --fail-on flagged");
    assert_contains(errors, "essay.docx: skipped: unknown language");
}

static void mistakes_are_errors_that_name_the_cause(G_GNUC_UNUSED void **state) {
    assert_error("akin", "Usage");
    assert_error("akin chekc", "unknown verb \"chekc\"");
    assert_error("akin check", "name what to check");
    assert_error("akin check 'no\033where'", "no\\u{001B}where: No such file");
    assert_error("akin check starter", "to compare");
    assert_error("akin languages java", "takes no arguments");
    assert_error("akin compare starter", "two files or folders");
    assert_error("akin compare starter starter/", "named twice");
    assert_error("akin compare starter submissions/student-01 --among submissions",
                 "starter is not one");
    assert_error(CHECK " --colour", "--colour");
    assert_error(CHECK " --format xml", "\"xml\"");
    assert_error(CHECK " --top 0", "--top takes");
    assert_error(CHECK " --top 3 --all", "only one of");
    assert_error(CHECK " --threshold 80", "from 0 to 1");
    assert_error(CHECK " --threshold nan", "from 0 to 1");
    assert_error(CHECK " --jobs -1", "--jobs takes");
    assert_error(CHECK " --method guess", "\"guess\"");
    assert_error(CHECK " --lang pyhton", "\"pyhton\"");
    assert_error(CHECK " --fail-on copied", "\"copied\"");
    assert_error(CHECK " >/dev/full", "No space left");
}

static void a_report_goes_where_it_is_sent(G_GNUC_UNUSED void **state) {
    assert_same_output(CHECK, CHECK " -o report && cat report");
    assert_same_output(CHECK, ": >report; ln -s report link; " CHECK " -o link && cat report");
    assert_same_output(CHECK, CHECK " -o /dev/stdout");
    assert_same_output("echo before; " CHECK,
                       "echo before >log; " CHECK " -o /dev/stdout >>log; cat log");
    run(0, CHECK " -o /dev/null && test -c /dev/null");
    assert_string_equal(out, "");
}

static void a_failed_run_harms_no_file(G_GNUC_UNUSED void **state) {
    put_text("report", "old");
    const char *snapshot = "find . -type f | sort | xargs cksum";
    run(0, snapshot);
    g_autofree char *before = g_steal_pointer(&out);
    assert_error("akin check starter -o report", "to compare");
    assert_error(CHECK " -o submissions/student-01/maze.py", "would overwrite");
    assert_error(CHECK " -o ./starter/maze.py", "would overwrite");
    assert_error("akin check submissions report -o report", "would overwrite");
    assert_error(CHECK " -o starter", "Is a directory");
    assert_error(CHECK " -o nowhere/report", "cannot write nowhere/report");
    assert_lacks(errors, "too short");
    run(0, snapshot);
    assert_string_equal(out, before);
}

static void a_closed_pipe_ends_quietly(G_GNUC_UNUSED void **state) {
    for (int i = 0; i < 100; i++) {
        g_autofree char *path = g_strdup_printf("many/%d.py", i);
        g_autofree char *program = random_program(i, 6);
        put_text(path, program);
    }
    run(0, "(akin check many --all --format tsv; echo \"status $?\" >&2) | head -n 1");
    assert_string_equal(errors, "status 0\n");
}

static void compare_shows_two_submissions_side_by_side(G_GNUC_UNUSED void **state) {
    run(0, "COLUMNS=200 akin compare submissions/student-03 submissions/student-08 --base starter");
    assert_contains(out, "Match 1 of ");
    assert_true(g_regex_match_simple("heappop\\(heap\\) +\\| .*heappop\\(pending\\)", out, 0, 0));
    assert_lacks(out, "read_maze(stream)");
    run(0, "akin compare submissions/student-01 submissions/student-13 --base starter");
    assert_true(g_str_has_prefix(out, "Too short to judge"));
    assert_lacks(out, "% matched");
}

static void compare_among_the_class_agrees_with_check(G_GNUC_UNUSED void **state) {
    assert_same_output(
        CHECK " --all --format json | grep '\"a\": \"[^,]*03\", \"b\": \"[^,]*14\"' | sed 's/,$//'",
        "akin compare ./submissions/student-14/ submissions/student-03 --among submissions "
        "--base starter --format json | grep '\"matches\"'");
    run(0, "akin compare submissions/student-01 submissions/student-02 --among submissions "
           "--base starter --fail-on flagged");
    assert_true(g_str_has_prefix(out, "Not flagged"));
}

static bool is_coloured_on_a_terminal(const char *environment) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    g_autofree char *command =
        g_strdup_printf("export %s; " CHECK " --top 1 >%s", environment, ptsname(terminal));
    run(0, command);
    char text[256] = {0};
    assert_true(read(terminal, text, sizeof text - 1) > 0);
    close(terminal);
    return strchr(text, '\033');
}

static void colour_is_for_terminals_that_want_it(G_GNUC_UNUSED void **state) {
    assert_true(is_coloured_on_a_terminal("TERM=xterm NO_COLOR="));
    assert_false(is_coloured_on_a_terminal("TERM=xterm NO_COLOR=1"));
    run(0, "export TERM=xterm NO_COLOR=; " CHECK);
    assert_lacks(out, "\033");
}

static void the_program_describes_itself(G_GNUC_UNUSED void **state) {
    run(0, "akin --version");
    assert_contains(out, akin_version());
    run(0, "akin --help");
    assert_contains(out, "akin compare");
    run(0, "akin check --help");
    assert_contains(out, "--fail-on");
    assert_lacks(out, "--among");
    run(0, "akin languages");
    assert_contains(out, " .py");
    run(0, "akin methods");
    assert_contains(out, akin_method_at(0)->name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        course_test(the_demo_finds_the_copies_and_nothing_else),
        course_test(options_select_the_pairs),
        course_test(threads_and_argument_order_change_nothing),
        course_test(gates_set_the_exit_status),
        course_test(mistakes_are_errors_that_name_the_cause),
        course_test(a_report_goes_where_it_is_sent),
        course_test(a_failed_run_harms_no_file),
        scratch_test(a_closed_pipe_ends_quietly),
        course_test(compare_shows_two_submissions_side_by_side),
        course_test(compare_among_the_class_agrees_with_check),
        course_test(colour_is_for_terminals_that_want_it),
        scratch_test(the_program_describes_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
