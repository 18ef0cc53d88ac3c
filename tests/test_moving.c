/* For those who come from MOSS, JPlag or Dolos, and those with several assignments. */
#include "shell.h"

#define CHECK "akin check submissions --base starter"

static char *page_of_moss(const char *command) {
    run(0, command);
    const char *last = strrchr(g_strchomp(out), '\n') + 1;
    g_autofree char *path = g_filename_from_uri(last, NULL, NULL);
    assert_non_null(path);
    char *page = get_text(path);
    assert_true(g_str_has_prefix(page, "<!doctype html>"));
    return page;
}

static void moss_prints_the_address_of_a_new_report(G_GNUC_UNUSED void **state) {
    g_free(page_of_moss(
        "akin moss -lpython -x -c 'Week 3' -n 5 -d -b starter/maze.py submissions/*/*.py"));
    assert_contains(out, "Compared 14 programs; flagged pairs: 4.");
    g_free(page_of_moss("mkdir 'a b#'; cd 'a b#'; akin moss ../submissions/*/*.py; akin moss "
                        "../submissions/*/*.py"));
    run(0, "ls 'a b#' | wc -l");
    assert_string_equal(out, "2\n");
}

static void moss_flags_keep_their_meanings(G_GNUC_UNUSED void **state) {
    run(0, "akin moss -m 2 -b starter/maze.py -o r.html submissions/*/*.py");
    assert_lacks(out, "flagged pairs: 4");
    run(0, "for s in submissions/*; do echo 'x = 1' >$s/more.py; done; akin moss -o r.html "
           "submissions/*/*.py");
    assert_contains(out, "Compared 28 programs");
    run(0, "akin moss -d -o r.html submissions/*/*.py");
    assert_contains(out, "Compared 14 programs");
    run(0, "for l in c cc java ml pascal ada lisp scheme haskell fortran ascii vhdl perl matlab "
           "python mips "
           "prolog spice vb csharp modula2 a8086 javascript plsql verilog; do "
           "akin moss -l $l -o r.html submissions/*-0[12]/maze.py || exit 1; done");
}

static void a_failed_moss_leaves_no_report(G_GNUC_UNUSED void **state) {
    assert_error("akin moss submissions/*/*.py missing.py", "missing.py");
    assert_error("akin moss -l klingon submissions/*/*.py", "unknown language");
    assert_error("akin moss -m ten submissions/*/*.py", "-m takes a whole number");
    assert_error("akin moss -q submissions/*/*.py", "unknown flag -q");
    assert_error("akin moss -l", "-l takes a value");
    run(0, "ls");
    assert_lacks(out, "moss");
}

static void the_peers_columns_hold_their_measures(G_GNUC_UNUSED void **state) {
    run(0, "cp -R submissions/student-01 'submissions/=cmd,1'; " CHECK " --format jplag | head -2");
    assert_string_equal(out, "submissionName1,submissionName2,averageSimilarity,maxSimilarity\n"
                             "\"submissions/=cmd,1\",submissions/student-01,1.000000,1.000000\n");
    run(0, "rm -r submissions/=*; " CHECK " --format dolos-pairs | head -2");
    assert_string_equal(
        out, "id,leftFileId,leftFilePath,rightFileId,rightFilePath,similarity,totalOverlap,"
             "longestFragment,leftCovered,rightCovered\n"
             "0,2,submissions/student-03,7,submissions/student-08,0.958188,550,132,275,275\n");
    run(0, CHECK " --format jplag --all | wc -l");
    assert_string_equal(out, "92\n");
    put_text("in/=a.py", "@cache\ndef f(): return \"\033[2J\"\n");
    run(0, "cd in; cp =a.py b.py; akin check =a.py b.py --base ../starter --format dolos-files");
    assert_contains(out, "id,ignored,path,content,amountOfKgrams,ast,mapping,extra\n"
                         "0,false,'=a.py,\"'@cache\ndef f(): return "
                         "\"\"\\x1B[2J\"\"\n\",9,[],[],\"{\"\"filename\"\": \"\"=a.py\"\"}\"\n");
    assert_contains(out, "\n2,true,../starter/maze.py,");
}

static void assignments_are_checked_apart(G_GNUC_UNUSED void **state) {
    run(0, "cp -R submissions again");
    assert_same_output("akin check submissions again --assignments --base starter --format tsv",
                       CHECK " --format tsv; akin check again --base starter --format tsv");
    run(1, "akin check submissions again --assignments --fail-on flagged --report r.html && test "
           "-s r.html");
    assert_contains(out, "== Assignment 2 of 2 ==");
    assert_error("mkdir none; akin check submissions none --assignments",
                 "the assignment none could not be checked");
    assert_error("akin check submissions again --assignments --format json",
                 "--assignments prints");
}

static void clutter_hides_no_skipped_work(G_GNUC_UNUSED void **state) {
    run(0, "for s in submissions/*; do echo x >$s/.a; done; mkdir submissions/zed; echo %PDF-1.4 "
           ">submissions/zed/z.pdf; "
           "echo %PDF-1.4 >submissions/student-01/b.pdf");
    run(0, CHECK " | grep -A2 ^Skipped | cut -d: -f1");
    assert_string_equal(out,
                        "Skipped (16)\n  submissions/zed/z.pdf\n  submissions/student-01/b.pdf\n");
    run(0, CHECK " 2>&1 >/dev/null");
    assert_contains(out, "z.pdf: skipped");
    assert_contains(out, "skipped 14 files or folders that are hidden");
}

static void two_downloads_of_one_class_bring_a_hint(G_GNUC_UNUSED void **state) {
    run(0, "mkdir one two; for i in 1 2 3; do for d in one two; do "
           "cp submissions/student-0$i/maze.py $d/${d}_s${i}_attempt_2024-01-01-10-00-00_a.py; "
           "done; done");
    run(0, "akin check one two");
    assert_contains(errors, "add --assignments");
    run(0, "akin check one submissions");
    assert_lacks(errors, "--assignments");
}

static const struct CMUnitTest tests[] = {
    course_test(moss_prints_the_address_of_a_new_report),
    course_test(moss_flags_keep_their_meanings),
    course_test(a_failed_moss_leaves_no_report),
    course_test(the_peers_columns_hold_their_measures),
    course_test(assignments_are_checked_apart),
    course_test(two_downloads_of_one_class_bring_a_hint),
    course_test(clutter_hides_no_skipped_work),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
