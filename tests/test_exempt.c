/* Pairs that are never judged: reference work, partners, and one student's attempts. */
#include "course.h"
#include "shell.h"

static void reference_work_is_paired_with_students_alone(G_GNUC_UNUSED void **state) {
    for (int size = 4; size < 400; size *= 7) {
        g_auto(course) c = honest_course(size, size, 5);
        hand_in(&c, g_strdup(code_of(&c, 0)));
        hand_in(&c, disguised(code_of(&c, 1)));
        c.references = c.programs->len;
        hand_in(&c, random_program(1, 5));
        uint32_t copier = hand_in(&c, disguised(code_of(&c, 2)));
        assert_int_equal(check(&c), 1);
        assert_true(pair_of(&c, 2, copier).flagged);
        assert_int_equal(only_group_size(&c), 2);
        akin_pair pair;
        uint64_t count = 0;
        for (uint64_t cursor = 0; akin_result_next(&pair, c.result, &cursor); count++)
            assert_true(pair.b >= c.references);
        assert_int_equal(count, 2 * c.references + 1);
    }
}

/* Takes `code`, and adds a function that no other has. */
static char *varied(char *code, uint32_t seed) {
    g_autofree char *old = code, *own = random_program(500000 + seed, 1);
    return g_strconcat(old, own, NULL);
}

static void many_answers_from_one_source_hide_no_copy(G_GNUC_UNUSED void **state) {
    g_autofree char *answer = random_program(9, 6);
    for (uint32_t answers = 1; answers < 100; answers *= 4) {
        g_auto(course) c = honest_course(0, 0, 0);
        while (c.references < answers) hand_in(&c, varied(g_strdup(answer), c.references++));
        for (uint32_t i = 0; i < 25; i++) hand_in(&c, random_program(100 + i, 6));
        uint32_t copier = hand_in(&c, varied(renamed(answer), 1000));
        size_t flagged = check(&c), of_copier = 0;
        for (uint32_t i = 0; i < answers; i++) of_copier += pair_of(&c, i, copier).flagged;
        assert_in_range(of_copier, 1, answers);
        assert_int_equal(of_copier, flagged);
    }
}

static void a_limit_on_holders_makes_code_common(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(5, 30, 1);
    g_autofree char *part = random_program(8, 6);
    put_before_each(&c, part, 4);
    for (c.most_holders = 3; c.most_holders <= 4; c.most_holders++) {
        assert_int_equal(check(&c), c.most_holders == 4 ? 6 : 0);
        g_autoptr(akin_evidence) e = akin_result_explain(c.result, 0, 1);
        assert_int_equal(e->a_matched > e->a_tokens / 2, c.most_holders == 4);
    }
}

/* Takes `code`. */
static void put_attempt(int student, int attempt, char *code) {
    g_autofree char *path =
        g_strdup_printf("in/Task_s%d_attempt_2024-01-%02d-10-00-00_a.py", student, attempt);
    put_text(path, code);
    g_free(code);
}

static void attempts_are_no_ring_and_hide_no_copy(G_GNUC_UNUSED void **state) {
    for (int s = 0; s < 8; s++)
        for (int attempt = 1; attempt <= (s ? 3 : 25); attempt++)
            put_attempt(s, attempt, varied(random_program(s, 6), 100 * s + attempt / 2));
    run(0, "akin check in --fail-on flagged --all --format tsv | grep -c 's1.*\t.*s1' || true");
    assert_string_equal(out, "0\n");
    run(0, "akin check in --fail-on flagged");

    g_autofree char *source = random_program(0, 6);
    put_attempt(9, 1, disguised(source));
    run(0, "akin check in --format tsv | grep -c 's0.*\t.*s9'; akin check in --format tsv | wc -l");
    assert_string_equal(out, "25\n25\n");
}

static void partners_are_not_flagged_but_who_copies_them_is(G_GNUC_UNUSED void **state) {
    for (int s = 0; s < 6; s++) {
        g_autofree char *path = g_strdup_printf("in/s%d.py", s),
                        *code = random_program(s < 3 ? 0 : s, 5);
        put_text(path, code);
    }
    put_text("teams.txt", "s0.py, s1.py\n");
    run(0, "akin check in --teams teams.txt --format tsv | cut -f1,2");
    assert_string_equal(out, "in/s0.py\tin/s2.py\nin/s1.py\tin/s2.py\n");
    put_text("pairs.txt", "s0.py\ts1.py\n");
    run(0, "akin check in --teams teams.txt --pairs pairs.txt --format tsv | cut -f3-5");
    assert_string_equal(out, "0.000000\t0\texempt\n");
    run(0, "rm in/s2.py; akin check in --teams teams.txt --fail-on flagged");
    assert_lacks(out, "Group");
}

static void a_run_with_no_pair_to_judge_is_an_error(G_GNUC_UNUSED void **state) {
    put_attempt(1, 1, random_program(1, 5));
    put_attempt(1, 2, random_program(2, 5));
    assert_error("akin check in --submissions blackboard", "all the code is one student's");
    assert_error(
        "mkdir none; echo 1 >a.py; echo 2 >b.py; akin check none --against a.py --against b.py",
        "all the code is reference work");
    put_text("teams.txt", "a.py, b.py\n");
    assert_error("akin check a.py b.py --teams teams.txt", "one team's");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(reference_work_is_paired_with_students_alone),
    cmocka_unit_test(many_answers_from_one_source_hide_no_copy),
    cmocka_unit_test(a_limit_on_holders_makes_code_common),
    scratch_test(attempts_are_no_ring_and_hide_no_copy),
    scratch_test(partners_are_not_flagged_but_who_copies_them_is),
    scratch_test(a_run_with_no_pair_to_judge_is_an_error),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
