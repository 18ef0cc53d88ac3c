/* `akin clones`: its options, gates and project. */
#include "clones_support.h"

#define CLONES "akin clones ."
#define PAIRS " --format tsv | cut -f 1,2"
/* The files that were read. */
#define READ_FILES " --format cpd | sed -n 's/^  <file path=\"\\([^\"]*\\)\".*/\\1/p' | xargs"

static void a_tree_without_clones_says_so(G_GNUC_UNUSED void **state) {
    run(0, CLONES " --fail-on any --max-share 0");
    assert_string_equal(out, "No clones.\n0 of 36 lines in 3 files are duplicated: 0.00%.\n");
    assert_string_equal(errors, "");
}

static void the_table_names_each_copy(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; mkdir tests; cp b.py tests/test_x.py; cp b.py tests/test_y.py; rm b.py");
    run(0, CLONES " --no-cache");
    assert_contains(out, "1. Saves 13 lines: 2 exact copies of a function\n"
                         "   ./a.py:1-13  invoice_total\n   ./d.py:1-13  invoice_total\n\n"
                         "== In tests ==\n\n2. ");
    assert_contains(out, "2 classes of clones, 1 in tests.\n50 of 61 lines in 5 files");
    run(0, CLONES " --top 1");
    assert_lacks(out, "test_x");
    assert_contains(out, "Not shown: 1 class,");
}

static void one_file_is_enough(G_GNUC_UNUSED void **state) {
    run(0, "cat a.py b.py a.py >all.py; akin clones all.py" PAIRS);
    assert_string_equal(out, "all.py:1-13\tall.py:26-38\n");
}

static void units_and_sizes_choose_what_is_found(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; for u in function fragment; do " CLONES
           " --unit $u --format tsv | cut -f 7; done");
    assert_string_equal(out, "function\nfragment\n");
    run(0, CLONES " --min-lines 14 --fail-on any && " CLONES " --min-tokens 500 --fail-on any");
    run(0, CLONES " --unit file --top 1" PAIRS);
    assert_string_equal(out, "./a.py\t./d.py\n");
}

static void functions_can_be_ranked_in_pairs(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; " CLONES " --unit function --all --format tsv | cut -f 4 | xargs");
    assert_string_equal(out, "1 0 0 0 0 0\n");
    put_text(".pairs", "b.py:1-12\tc.py:1-11\n");
    run(0, CLONES " --unit function --pairs .pairs --format tsv | cut -f 4");
    assert_string_equal(out, "0\n");
    run(0, CLONES " --unit function --all");
    assert_contains(out, "1 class of clones");
}

static void gates_set_the_exit_status(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; " CLONES);
    run(1, CLONES " --fail-on any -o .report");
    assert_contains(errors, "--fail-on any");
    run(1, CLONES " --max-share 0");
    run(1, CLONES " --max-share 53");
    assert_contains(errors, "26 of 49 lines");
    run(0, CLONES " --max-share 53.1%");
    run(0, "echo words >README; " CLONES " --fail-on skipped");
    put_bytes("broken.py",
              "\x7f"
              "ELF\0\0\0\0\1\0\0\0\0\0\2\3",
              16);
    run(1, CLONES " --fail-on skipped");
    assert_contains(errors, "broken.py");
}

static void nothing_compared_is_an_error(G_GNUC_UNUSED void **state) {
    run(2, "mkdir empty; echo words >empty/README; akin clones empty --max-share 0");
    assert_string_equal(out, "");
    assert_contains(errors, "README");
    run(2, CLONES " --exclude '*.py' --fail-on any --format sarif");
    assert_string_equal(out, "");
}

static void options_that_would_do_nothing_are_refused(G_GNUC_UNUSED void **state) {
    assert_error("akin clones", "name where to look");
    assert_error(CLONES " --unit class", "\"class\"");
    assert_error(CLONES " --format html", "\"html\"");
    assert_error(CLONES " --fail-on all", "\"all\"");
    assert_error(CLONES " --fail-on new", "needs --baseline");
    assert_error(CLONES " --fail-on drift", "needs --since");
    assert_error(CLONES " --max-share 101", "percentage");
    assert_error(CLONES " --max-share 2,5", "percentage");
    assert_error(CLONES " --min-tokens 0", "--min-tokens takes");
    assert_error(CLONES " --unit fragment --pairs x", "--pairs needs");
    assert_error(CLONES " --unit fragment --threshold 0.9", "--threshold is for");
    assert_error(CLONES " --unit file --format sarif", "is for classes");
    assert_error(CLONES " --unit file -o out.sarif", "is for classes");
    assert_error(CLONES " --unit file --since HEAD", "is for classes");
    assert_error(CLONES " --cache x --no-cache", "only one of");
    assert_error(CLONES " -o a.py", "would overwrite");
}

static void skipped_files_are_told_by_reason(G_GNUC_UNUSED void **state) {
    run(0, "for i in $(seq 10 49); do echo >$i.png; done; " CLONES " --no-cache");
    assert_string_equal(errors,
                        "akin: ./10.png, ./11.png and 38 more: skipped: unknown language\n");
    assert_contains(out, "Not read: 40 files");
    run(0, CLONES " --no-cache --left-out 2>&1 | grep -c png");
    assert_string_equal(out, "40\n");
}

static void the_cache_goes_where_it_is_told(G_GNUC_UNUSED void **state) {
    run(0, CLONES " --no-cache && test ! -e .cache");
    run(0, CLONES " --cache .mine && test -d .mine && test ! -e .cache");
    run(0, CLONES " && test -d .cache/akin");
}

static void put_ignored_files(void) {
    put_text(".gitignore", "*.out.py\r\nmade/\r\n/b.py\r\nlink\r\n");
    put_text("deep/.gitignore", "!keep.out.py\n!made\n");
    run(0, "mkdir made deep/made .far; cp a.py .far; ln -s .far link; "
           "for f in x.out made/m deep/b deep/keep.out deep/y.out deep/made/m; do cp c.py $f.py; "
           "done");
}

#define NOT_IGNORED "c.py deep/b.py deep/keep.out.py deep/made/m.py\n"

static void gitignore_counts_outside_a_checkout(G_GNUC_UNUSED void **state) {
    put_ignored_files();
    run(0, "mkdir .tmp; export TMPDIR=$PWD/.tmp; " CLONES READ_FILES "; ls .tmp");
    assert_string_equal(out, "a.py " NOT_IGNORED);
    run(0, "akin clones deep" READ_FILES);
    assert_string_equal(out, "deep/b.py deep/keep.out.py deep/made/m.py\n");
    run(0, "akin clones made b.py" READ_FILES);
    assert_string_equal(out, "b.py made/m.py\n");
    run(0, CLONES " --no-gitignore" READ_FILES);
    assert_contains(out, " x.out.py");
    run(0, "mkdir .git; " CLONES READ_FILES);
    assert_string_equal(out, "a.py " NOT_IGNORED);
    assert_error("PATH=/nowhere; " CLONES, "--no-gitignore");
}

static void tracked_files_are_never_ignored(G_GNUC_UNUSED void **state) {
    run(0, FIRST_COMMIT);
    put_ignored_files();
    run(0, CLONES READ_FILES);
    assert_string_equal(out, "a.py b.py " NOT_IGNORED);
    run(0, "git add deep/b.py; " CLONES " --tracked-only" READ_FILES);
    assert_string_equal(out, "a.py b.py c.py deep/b.py\n");
    run(0, "git rm -q --cached deep/b.py; cd deep; git init -q; export GIT_DIR=/nowhere; cd "
           "..; " CLONES READ_FILES);
    assert_contains(out, "deep/y.out.py");
    assert_lacks(out, "x.out.py");
}

static void the_project_has_settings(G_GNUC_UNUSED void **state) {
    run(0, "mkdir -p src/old; cp a.py src; cp a.py src/d.py; cp a.py src/old; git init -q");
    put_text(".akin.yml", "# Ours.\nfail-on: [any]\nexclude:\n  - src/old\ninclude: 'src/**'\n");
    run(1, CLONES);
    run(0, "cd src; " CLONES READ_FILES);
    assert_string_equal(out, "src/a.py src/d.py\n");
    run(1, CLONES " --unit function --all --format tsv");
    run(0, CLONES " --fail-on none");
    run(0, CLONES " --no-config");
    run(0, CLONES " --exclude d.py");
    run(0, "echo 'min-lines: 20' >>.akin.yml; " CLONES);
    run(1, CLONES " --min-lines 5");
    put_text(".akin.yml", "\xef\xbb\xbf---\r\n# Nothing yet.\r\n");
    run(0, CLONES " && : >.akin.yml && " CLONES);
}

static void mistakes_in_the_settings_are_errors(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"unit: both\nmin-token: 3\n", "line 2: unknown setting \"min-token\""},
        {"min-tokens: many\n", "whole number"},
        {"min-tokens: [1, 2]\n", "one value"},
        {"min-tokens: 1\nmin-tokens: 2\n", "twice"},
        {"exclude:\n", "no value"},
        {"exclude: *.py\n", "needs quotes"},
        {"exclude: [[[[[[a]]]]]]\n", "list of words"},
        {"min-tokens = 70\n", "min-tokens: 70"},
        {"unit: both\n---\nunit: function\n", "one document"},
        {"unit: file\n", "command line"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_text(".akin.yml", cases[i][0]);
        assert_error(CLONES, cases[i][1]);
    }
    assert_error("mv .akin.yml .akin.toml; " CLONES, "from .akin.yml");
}

static void a_project_cannot_write_outside_itself(G_GNUC_UNUSED void **state) {
    run(0, "mkdir -p in/.git outside; mv *.py in; ln -s ../outside in/way; : >outside/empty; "
           "ln -s ../outside/empty in/link");
    static const char *const lines[] = {"baseline: ../x",   "baseline: way/x", "baseline: link",
                                        "baseline: .git/x", "output: ../x",    "cache: ../x",
                                        "report: ../x.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        put_text("in/.akin.yml", lines[i]);
        assert_error("akin clones in --update-baseline", ".akin.yml");
    }
    run(0, "find . -name 'x*'; cat outside/empty");
    assert_string_equal(out, "");
    put_text("in/.akin.yml", "baseline: known.jsonl");
    run(0, "akin clones in --update-baseline && test -s in/known.jsonl");
}

static const struct CMUnitTest tests[] = {
    project_test(a_tree_without_clones_says_so),
    project_test(the_table_names_each_copy),
    project_test(one_file_is_enough),
    project_test(units_and_sizes_choose_what_is_found),
    project_test(functions_can_be_ranked_in_pairs),
    project_test(gates_set_the_exit_status),
    project_test(nothing_compared_is_an_error),
    project_test(options_that_would_do_nothing_are_refused),
    project_test(skipped_files_are_told_by_reason),
    project_test(the_cache_goes_where_it_is_told),
    project_test(gitignore_counts_outside_a_checkout),
    project_test(tracked_files_are_never_ignored),
    project_test(the_project_has_settings),
    project_test(mistakes_in_the_settings_are_errors),
    project_test(a_project_cannot_write_outside_itself),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
