#include "shell.h"

#include <jansson.h>

static int enter_example(void **state) {
    scratch_enter(state);
    run(0, "cp -R '" AKIN_TESTS_DIR "'/../examples/ported/. .");
    return 0;
}

#define example_test(test) cmocka_unit_test_setup_teardown(test, enter_example, scratch_leave)

static void two_folders_are_checked_as_a_port(G_GNUC_UNUSED void **state) {
    run(0, "akin compare java python");
    assert_contains(out, "A is java: 9 functions in 2 files\n");
    assert_contains(out, "    constant 14 in A, 10 in B\n"
                         "      A Loan.java:6: static final int GRACE_DAYS = 14;\n"
                         "      B credit.py:1: DAYS_OF_GRACE = 10\n");
    assert_contains(out, "Only in A (1)\n  Loan.java:57-60 Loan.settlementFigure\n");
    assert_contains(out, "8 pairs (3 drifted, 0 reworked), 0 unsure, 1 only in A, 0 only in B.");
    assert_contains(errors, "to ask \"was it copied?\", add --unit file");
    run(0, "akin compare ./python/ java --unit function --format side-by-side");
    assert_contains(out, "0 only in A, 1 only in B.");
    assert_contains(out, "\n!   2     if len(number) <= 15");
    assert_string_equal(errors, "");
}

static void options_choose_the_view(G_GNUC_UNUSED void **state) {
    run(0, "akin compare java python --unit file");
    assert_contains(out, "Was it copied?");
    assert_same_output("akin compare java python --cross-language",
                       "akin compare java python --unit file");
    run(0, "akin compare java/Iban.java python/accounts.py");
    assert_contains(out, "Was it copied?");
    run(0, "akin compare java/Iban.java python/accounts.py --unit function");
    assert_contains(out, "2 pairs (1 drifted");
    assert_error("akin compare java python --fail-on drift --base java", "give one of them");
    assert_error("akin compare java python --unit fragment", "function or file");
    assert_error("akin compare java java/", "named twice");
    put_text("plain/a.py", "print(1)\n");
    assert_error("akin compare java plain", "no function in plain");
}

static void data_formats_hold_every_function(G_GNUC_UNUSED void **state) {
    run(0, "akin compare java python --format tsv | cut -f 1,2,4-");
    assert_contains(out, "java/Loan.java:39-45\tpython/credit.py:26-28\t1\tdrifted\tLoan.pay\t"
                         "Credit.repay\t0\tbranch only in A (lines 41, 28)\n");
    assert_true(g_str_has_suffix(
        out, "java/Loan.java:57-60\t-\t0\tonly-a\tLoan.settlementFigure\t-\t0\t-\n"));
    run(0, "mv python =python && akin compare java =python -o port.csv && cat port.csv");
    assert_true(g_str_has_prefix(out, "a,b,score,flagged,state,a_name,b_name,in_tests,drift\n"));
    assert_contains(out, ",'=python/credit.py:26-28,");

    run(0, "akin compare java =python --format json");
    json_t *report = json_loads(out, 0, NULL), *functions;
    int drifted, missing;
    assert_int_equal(json_unpack(report, "{s{s{si si}} so}", "summary", "code", "drifted", &drifted,
                                 "only-a", &missing, "functions", &functions),
                     0);
    assert_true(drifted == 3 && missing == 1 && json_array_size(functions) == 9);
    json_decref(report);
}

static void gates_trip_on_code_alone(G_GNUC_UNUSED void **state) {
    run(1, "akin compare java python --fail-on drift");
    assert_contains(errors, "--fail-on drift: pairs that have drifted: 3");
    run(1, "akin compare java python --fail-on missing");
    run(0, "akin compare java python --fail-on missing --min-lines 5");
    assert_contains(out, "too short to list: 1.");
    run(1, "akin compare java python --fail-on missing --min-lines 5 --threshold 1");
    assert_contains(out, "8 unsure");

    run(0, "cp -R python copy");
    put_text("copy/tests/test_credit.py", "def test_plan():\n    assert Credit(9, 1, 2).plan()\n");
    run(0, "akin compare python copy --fail-on missing,drift,skipped");
    assert_contains(out, "Only in B, in tests (1)");
    put_text("copy/more.lua", "function extra() return 1 end\n");
    run(1, "akin compare python copy --fail-on skipped");
    assert_contains(errors, "copy/more.lua: not compared");
    assert_contains(out, "Files not compared: 1.");
}

static void two_suites_of_tests_count_as_code(G_GNUC_UNUSED void **state) {
    put_text("a/test_x.py", "def test_sum():\n    assert total([1, 2, 30]) == 33\n");
    put_text("b/test_x.py", "def test_sum():\n    assert total([1, 2, 30]) == 34\n");
    run(1, "akin compare a b --fail-on drift");
}

static void code_and_names_stay_text(G_GNUC_UNUSED void **state) {
    put_text("a/x\033[2J.py", "def f(s):\n    return len(s) * 31 + 7 if s == 'a\033]0;' else 9\n");
    put_text("b/x.py", "def f(s):\n    return len(s) * 31 + 7 if s == 'b\033]0;' else 9\n");
    run(0, "for f in table side-by-side tsv csv json; do akin compare a b --format $f; done");
    assert_contains(out, "text 'a\\x1B]0;' in A");
    assert_lacks(out, "\033");
}

static const struct CMUnitTest tests[] = {
    example_test(two_folders_are_checked_as_a_port), example_test(options_choose_the_view),
    example_test(data_formats_hold_every_function),  example_test(gates_trip_on_code_alone),
    scratch_test(two_suites_of_tests_count_as_code), scratch_test(code_and_names_stay_text),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
