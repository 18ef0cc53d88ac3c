/* `akin clones --since`. Each test starts with a commit in which d.py is a copy of a.py. */
#include "clones_support.h"

#define SINCE "akin clones . --since main "
#define QUIET SINCE "--fail-on any,new,drift"
#define FIX "sed -i 's/<= 0/< 1/' "

static int enter_checkout(void **state) {
    if (enter_project(state) != 0) return -1;
    run(0, "cp a.py d.py; " FIRST_COMMIT);
    return 0;
}

#define checkout_test(test) cmocka_unit_test_setup_teardown(test, enter_checkout, scratch_leave)

static void what_leaves_the_code_alone_is_no_change(G_GNUC_UNUSED void **state) {
    run(0, QUIET);
    assert_contains(out, "No clones in code changed since main.");
    run(0, "sed -i 's/continue/continue  # Nothing./; s/$/\\r/' a.py; " QUIET);
    run(0, "sed -i 's/len(lines))/len(lines),\\n    )/' d.py; " QUIET);
    run(0, "cat b.py d.py c.py >new; mv new d.py; rm b.py c.py; " QUIET);
    run(0, "git checkout -q .; mkdir lib; mv a.py lib; mv d.py lib/e.py; echo 'x = 1' "
           ">>lib/e.py; " QUIET);
}

static void a_pasted_copy_is_new_committed_or_not(G_GNUC_UNUSED void **state) {
    run(1, "cp b.py e.py; " SINCE
           "--fail-on new --format tsv >.rows; s=$?; cut -f 1,2,9 .rows; exit $s");
    assert_string_equal(out, "./b.py:1-12\t./e.py:1-12\tnew\n");
    run(1, "git checkout -qb topic; " COMMIT "; " SINCE "--fail-on new");
    run(0, SINCE "--fail-on drift");
    run(1, "rm e.py; cat a.py a.py >d.py; " SINCE "--fail-on new");
    assert_contains(out, "1 class of clones in code changed since main, 1 new.");
}

static void others_changes_are_not_counted(G_GNUC_UNUSED void **state) {
    run(0, "git branch topic; " FIX "a.py; " COMMIT "; git checkout -q topic; " QUIET);
}

static void a_fix_in_one_twin_is_pointed_out(G_GNUC_UNUSED void **state) {
    run(0, FIX "d.py; " SINCE "--fail-on new");
    assert_contains(out, "[not every copy was changed]");
    assert_contains(out, "not changed)");
    assert_contains(out, "changed at line 4)");
    run(1, SINCE "--fail-on drift --format editor");
    assert_contains(out,
                    "./d.py:4:1: warning: This function was changed, unlike its twin at ./a.py:1.");
    run(1, SINCE "--fail-on drift --unit fragment");
    run(1, "akin clones . --baseline .known --accept a.py:1 --reason fine; " SINCE
           "--baseline .known --fail-on drift");
    run(0, FIX "a.py; " SINCE "--fail-on new,drift");
    assert_contains(out, "1 class of clones");
}

static void deleting_or_adding_a_line_is_a_change(G_GNUC_UNUSED void **state) {
    run(1, "sed -i '/log.info/d' d.py; " SINCE "--fail-on drift");
    run(1, "cp a.py d.py; echo '    audit(total)' >>d.py; " SINCE "--fail-on drift");
    assert_contains(out, "changed at line 14");
}

static void in_python_another_block_is_a_change(G_GNUC_UNUSED void **state) {
    run(0, "sed -i 's/    /\\t/g' d.py; " QUIET);
    run(0, "(echo 'if ready:'; sed 's/^/  /' a.py) >d.py; " QUIET);
    run(1, "sed '/log.info/s/^/    /' a.py >d.py; " SINCE "--fail-on drift");
    assert_contains(out, "changed at line 12)");
    run(1, SINCE "--fail-on drift --unit fragment");
    run(0, COMMIT "; cp d.py a.py; " SINCE "--fail-on new,drift");
}

static void catching_up_and_merging_are_no_drift(G_GNUC_UNUSED void **state) {
    run(0, FIX "d.py; " COMMIT "; " FIX "a.py; " SINCE "--fail-on new,drift");
    put_text("a.py", "def invoice_total(lines, rate, discount):\n    return d.total(lines)\n");
    run(0, QUIET);
    run(0, "rm a.py; " QUIET);
}

static void twins_that_drift_apart_are_still_told(G_GNUC_UNUSED void **state) {
    run(0, "cat b.py a.py | sed '/log.info/d; /discount.least/,+1d' >d.py; rm b.py; " SINCE
           "--min-lines 12 --fail-on any,new");
    assert_contains(out, "1. Were 2 exact copies of a function [drifted apart");
    assert_contains(out, "./d.py:13-22  invoice_total  (changed at line 22)");
    run(1, SINCE "--min-lines 12 --fail-on drift --format sarif");
    g_autoptr(json_t) log = printed_json();
    assert_size_at(log, "runs.0.results", 1);
    assert_text_at(log, "runs.0.results.0.ruleId", "uneven-change");
    run(0, SINCE "--min-lines 12 --format side-by-side --report .page.html; " SINCE
                 "--min-lines 12 --format cpd");
    assert_contains(out, "\n<  12 ");
    assert_lacks(out, "<duplication");
}

static void nothing_that_a_repository_names_is_run(G_GNUC_UNUSED void **state) {
    put_text(".gitattributes", "* filter=f diff=f\n");
    run(0, "for key in core.fsmonitor core.pager filter.f.clean filter.f.smudge filter.f.process "
           "diff.f.textconv diff.f.command diff.external; do "
           "git config $key \"touch $PWD/.ran; false\"; done; cp .git/index .index");
    run(1, FIX "d.py; " SINCE "--fail-on drift");
    run(0, "test ! -e .ran && cmp .index .git/index");
    run(0, "git status >&2; test -e .ran");
}

static void a_partial_clone_fetches_nothing(G_GNUC_UNUSED void **state) {
    run(0, "git config uploadpack.allowFilter true; echo 'x = 1' >>b.py; " COMMIT "; "
           "GIT_NO_LAZY_FETCH=0 git clone -q --filter=blob:none file://$PWD .part; cd .part; "
           "git config remote.origin.uploadpack \"touch $PWD/.ran; git-upload-pack\"");
    assert_error("cd .part; akin clones . --since HEAD~", "never fetches");
    run(0, "test ! -e .part/.ran");
}

static void a_reference_must_be_a_commit(G_GNUC_UNUSED void **state) {
    assert_error("akin clones . --since nowhere", "cannot find the commit \"nowhere\"");
    assert_error("akin clones . --since=--output=x", "cannot find the commit");
    assert_error("rm -rf .git; " SINCE, "no git checkout");
    run(1, "git init -q; akin clones . --since HEAD --fail-on new");
}

static void worktrees_subfolders_and_sha256_work(G_GNUC_UNUSED void **state) {
    run(0,
        "rm -rf .git; mkdir src; mv *.py src; git init -q -b main --object-format=sha256; " COMMIT
        "; git worktree add -q --detach .other && cd .other/src; " QUIET);
    run(1, "cd .other/src; " FIX "d.py; " SINCE "--fail-on drift --format gitlab");
    assert_contains(out, "\"path\": \"src/d.py\"");
}

static const struct CMUnitTest tests[] = {
    checkout_test(what_leaves_the_code_alone_is_no_change),
    checkout_test(a_pasted_copy_is_new_committed_or_not),
    checkout_test(others_changes_are_not_counted),
    checkout_test(a_fix_in_one_twin_is_pointed_out),
    checkout_test(deleting_or_adding_a_line_is_a_change),
    checkout_test(in_python_another_block_is_a_change),
    checkout_test(catching_up_and_merging_are_no_drift),
    checkout_test(twins_that_drift_apart_are_still_told),
    checkout_test(nothing_that_a_repository_names_is_run),
    checkout_test(a_partial_clone_fetches_nothing),
    checkout_test(a_reference_must_be_a_commit),
    checkout_test(worktrees_subfolders_and_sha256_work),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
