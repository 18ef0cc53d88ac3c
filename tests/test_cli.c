/* The program as a user runs it, on a copy of the example course. */
#include "shell.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK "akin check submissions --base starter"
#define FILES "akin clones --unit file"
#define FIRST_HEADING "== Was it copied? ==\n\n"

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
    run(0, CHECK " --fail-on skipped");
    run(0, "mkfifo submissions/student-02/more.py");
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
    assert_true(g_str_has_prefix(out, FIRST_HEADING "Too short to judge"));
    assert_lacks(out, "% matched");
}

static void compare_among_the_class_agrees_with_check(G_GNUC_UNUSED void **state) {
    assert_same_output(
        CHECK " --all --format json | grep '\"a\": \"[^,]*03\", \"b\": \"[^,]*14\"' | sed 's/,$//'",
        "akin compare ./submissions/student-14/ submissions/student-03 --among submissions "
        "--base starter --format json | grep -m 1 '\"matches\"'");
    run(0, "akin compare submissions/student-01 submissions/student-02 --among submissions "
           "--base starter --fail-on flagged");
    assert_true(g_str_has_prefix(out, FIRST_HEADING "Not flagged"));
}

static void options_may_be_written_briefly(G_GNUC_UNUSED void **state) {
    assert_same_output(CHECK, CHECK " -j1");
    assert_same_output(CHECK " --format csv", CHECK " -o r.CSV && cat r.CSV");
    assert_same_output(CHECK " --format json", CHECK " -o r.json && cat r.json");
    assert_same_output(CHECK " --format tsv", CHECK " -o r.json --format tsv && cat r.json");
}

static void messages_say_what_to_do(G_GNUC_UNUSED void **state) {
    run(0, CHECK " -o submissions/report.html");
    assert_error(CHECK " -o submissions/report.html", "move any earlier report");
    assert_error("akin compare student-03 student-08 --among submissions",
                 "did you mean submissions/student-03?");
    put_text("Starter.java", "class Starter { int x; }");
    run(0, CHECK " --base Starter.java");
    assert_contains(errors, "Starter.java: starter code in a language that no submission uses");
    assert_lacks(errors, "maze.py");
    assert_error("mkdir -p wrap/one; mv submissions wrap/one/src; mv starter wrap/one/lib; "
                 "akin check wrap",
                 "only one submission, wrap/one, holds");
    assert_contains(errors, "check that folder");
}

static void many_equals_are_shown_by_one(G_GNUC_UNUSED void **state) {
    run(0, "for i in $(seq 40); do cp -R submissions/student-03 submissions/x$i; done; " CHECK);
    assert_contains(out, "submissions/student-03 stands for 4");
    run(0, "test $(" CHECK " | wc -l) -lt 90 && test $(" CHECK " --format tsv | wc -l) -gt 820");
    run(0, "for i in $(seq 133); do echo \"print($i)\" | cat submissions/student-01/maze.py - "
           ">submissions/y$i.py; done; " CHECK " --threshold 0 | tail -12");
    assert_contains(out, "More pairs are flagged than these");
}

static void a_class_that_shares_nearly_all_is_warned_of(G_GNUC_UNUSED void **state) {
    g_autofree char *shared = random_program(100, 30);
    for (int i = 0; i < 10; i++) {
        g_autofree char *path = g_strdup_printf("ring/%d.py", i);
        g_autofree char *own = random_program(i, 1);
        g_autofree char *program = g_strconcat(shared, own, NULL);
        put_text(path, program);
    }
    run(0, "akin check ring");
    assert_contains(out, ".\nWarning: 10 submissions are nearly all code that most of the class");
    assert_contains(errors, "if it was not handed out, they copied");
    run(0, "akin check ring --format json");
    assert_contains(out, "\"mostly_common\": 10, \"warning\": \"10 submissions");
    run(0, "akin compare ring/1.py ring/2.py --among ring");
    assert_contains(out, "Warning: 10 submissions");
}

static void much_that_matches_without_a_flag_is_explained(G_GNUC_UNUSED void **state) {
    run(0, CHECK " --threshold 1 --top 4");
    assert_contains(out, "Much can match without a flag");
    run(0, CHECK " --threshold 1 --top 4 --format side-by-side");
    assert_contains(out, " tokens)\nMuch can match without a flag");
    run(0, CHECK);
    assert_lacks(out, "Much can match");
}

static void pairs_are_printed_as_asked(G_GNUC_UNUSED void **state) {
    put_text("pairs", "student-01\tstudent-02\nstudent-08/\tstudent-03\n");
    run(1, CHECK
        " --pairs pairs --format tsv --fail-on flagged -o out; s=$?; cut -f 2,4 out; exit $s");
    assert_string_equal(out, "submissions/student-08\t1\nsubmissions/student-02\t0\n");
    run(0, "head -n 1 pairs | " CHECK " --pairs /dev/stdin --fail-on flagged");
    assert_contains(out, "0 of the 1 pair asked for");
    assert_error(CHECK " --pairs pairs --all", "only one of");
    assert_error(CHECK " --pairs pairs -o pairs", "would overwrite");
    assert_error(CHECK " --pairs nowhere", "cannot read nowhere");
}

static void put_two_languages(void) {
    put_text("mix/py/gcd.py",
             "def gcd(a, b):\n    while b != 0:\n        a, b = b, a % b\n    return a\n"
             "x, y = map(int, input().split())\nprint(x * y // gcd(x, y) % 1000000007)\n");
    put_text("mix/c/gcd.c",
             "#include <stdio.h>\nlong gcd(long a, long b) {\n"
             "    while (b != 0) { long t = a % b; a = b; b = t; }\n    return a;\n}\n"
             "int main(void) {\n    long x, y;\n    scanf(\"%ld %ld\", &x, &y);\n"
             "    printf(\"%ld\\n\", x * y / gcd(x, y) % 1000000007);\n}\n");
    put_text("mix/greet.rb", "name = gets.chomp\nputs \"Hello, \" + name.upcase.reverse\n");
}

static void clones_speaks_of_programs(G_GNUC_UNUSED void **state) {
    put_two_languages();
    run(0, FILES " mix --top 1 --format tsv | cut -f 1,2");
    assert_string_equal(out, "mix/c/gcd.c\tmix/py/gcd.py\n");
    run(0, FILES " mix --all; " FILES " mix --all --format side-by-side");
    assert_contains(out, "3 programs: ");
    assert_contains(out, "probability");
    assert_contains(out, "\nconstant ");
    assert_false(
        g_regex_match_simple("cop[iy]|student|submission|class", out, G_REGEX_CASELESS, 0));
    run(0, FILES " mix --top 1 --format json");
    assert_contains(out, "\"question\": \"same\"");
    assert_contains(out, "{\"kind\": \"constant\"");
    assert_error(FILES " mix --model nowhere", "nowhere");
    assert_error(FILES " mix/c", "only one file, mix/c/gcd.c,");
}

static void compare_gives_both_answers(G_GNUC_UNUSED void **state) {
    put_two_languages();
    run(0, "akin compare mix/c mix/py --unit file");
    assert_true(g_str_has_prefix(out, FIRST_HEADING));
    assert_contains(out, "\n== Does it do the same? ==\n");
    assert_lacks(out, "% matched");
    run(0, "akin compare mix/c mix/py --unit file --format json");
    assert_contains(out, "\n  \"same\": {\"summary\": {\"question\": \"same\"");
    assert_same_output(FILES " mix/c mix/py --all --format tsv | cut -f 3,4",
                       "akin compare mix/c mix/py --unit file --format tsv | cut -f 7,8");
    assert_same_output("akin check mix/c/* mix/py/* --cross-language --all --format tsv",
                       "akin compare mix/c/* mix/py/* --format tsv | cut -f 1-6");
    assert_error("akin compare mix/c mix/c/../py --unit file --model mix/greet.rb", "mix/greet.rb");
}

#define EVAL "akin eval submissions --base starter"

static void eval_measures_the_verdict(G_GNUC_UNUSED void **state) {
    put_text("labels", "student-04,student-11,1\nstudent-01,student-02,1\nstudent-03,student-08,0\n"
                       "student-01,student-05,0\nstudent-01,student-06,0\n");
    run(0, EVAL " --labels labels --listed --plot plot.svg && tail -n 1 plot.svg");
    assert_contains(out, "5 pairs judged: 2 true, 2 flagged, 1 both.");
    assert_contains(out, "\nF1              0.500\n");
    assert_contains(out, "</svg>");
    run(0, EVAL " --labels labels --format json");
    assert_contains(out, "\"pairs\": 91,");
    assert_error("head -n 2 labels >few; " EVAL " --labels few --listed", "one class only");
    assert_error("echo student-01,nobody,1 >>few; " EVAL " --labels few",
                 "few:3: \"nobody\" is missing");
    assert_error(EVAL, "give --labels");
    assert_error(EVAL " --labels labels --cross-language", "no pair of two languages");
    assert_error(EVAL " --labels labels --plot plot.png", ".svg");
}

static void eval_takes_the_truth_from_problems(G_GNUC_UNUSED void **state) {
    put_text("r.jsonl", "{\"id\": \"a.py\", \"problem\": 1, \"code\": \"print(1 + f(x))\"}\n"
                        "{\"id\": \"b.py\", \"problem\": 1, \"code\": \"print(f(y) + 1)\"}\n"
                        "{\"id\": \"c.rb\", \"problem\": 1, \"code\": \"puts 1 + f(x)\"}\n"
                        "{\"id\": \"d.rb\", \"problem\": 2, \"code\": \"puts gets.reverse\"}\n");
    run(0, "akin eval r.jsonl");
    assert_contains(out, "Does it do the same? Method: default.\n6 pairs judged: 3 true");
    run(0, "akin eval r.jsonl --cross-language");
    assert_contains(out, "4 pairs judged: 2 true");
    assert_contains(out, " 3 queries.");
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

static const struct CMUnitTest tests[] = {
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
    course_test(options_may_be_written_briefly),
    course_test(messages_say_what_to_do),
    course_test(many_equals_are_shown_by_one),
    scratch_test(a_class_that_shares_nearly_all_is_warned_of),
    course_test(much_that_matches_without_a_flag_is_explained),
    course_test(pairs_are_printed_as_asked),
    scratch_test(clones_speaks_of_programs),
    scratch_test(compare_gives_both_answers),
    course_test(eval_measures_the_verdict),
    scratch_test(eval_takes_the_truth_from_problems),
    course_test(colour_is_for_terminals_that_want_it),
    scratch_test(the_program_describes_itself),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
