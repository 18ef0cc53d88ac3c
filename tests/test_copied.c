/* The verdict, on classes of random programs with copies planted in them. */
#include "course.h"

#include <stdlib.h>

enum { FUNCTIONS = 5 };

static const int sizes[] = {2, 3, 12, 40, 220};

static void an_honest_class_gets_no_flags(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(course) c = honest_course(i, sizes[i], FUNCTIONS);
        assert_int_equal(check(&c), 0);
    }
}

static void a_disguised_copy_is_flagged_in_a_class_of_any_size(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(course) c = honest_course(i, sizes[i] - 1, FUNCTIONS);
        uint32_t copy = hand_in(&c, disguised(code_of(&c, 0)));
        assert_int_equal(check(&c), 1);
        assert_true(pair_of(&c, 0, copy).flagged);
        assert_true(pair_of(&c, 0, copy).score < 1);
    }
}

static void a_copied_part_is_flagged(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(1, 30, 12);
    g_autofree char *part = random_program(1000, 4), *own = random_program(7, 8);
    assert_true(g_str_has_prefix(code_of(&c, 0), part));
    g_autofree char *hidden = renamed(part);
    uint32_t copy = hand_in(&c, g_strconcat(own, hidden, NULL));
    assert_int_equal(check(&c), 1);
    assert_true(pair_of(&c, 0, copy).flagged);
}

/* By their odds alone, the lone pair would come before the ring. */
static void of_flagged_pairs_the_one_most_alike_in_text_comes_first(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(12, 30, FUNCTIONS);
    uint32_t in_ring = 0;
    for (int i = 0; i < 16; i++)
        in_ring = hand_in(&c, g_strdup_printf("%sprint(len(input()) * %d)\n", code_of(&c, 0), i));
    g_autofree char *own = random_program(18, 3);
    uint32_t lone = hand_in(&c, g_strconcat(code_of(&c, 1), own, NULL));
    assert_int_equal(check(&c), 17 * 16 / 2 + 1);
    assert_true(pair_of(&c, 0, in_ring).score > pair_of(&c, 1, lone).score);
}

static void a_class_where_a_third_copied_gets_those_flags(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(2, 30, FUNCTIONS);
    for (uint32_t i = 0; i < 15; i++) hand_in(&c, disguised(code_of(&c, i)));
    assert_int_equal(check(&c), 15);
    for (uint32_t i = 0; i < 15; i++) assert_true(pair_of(&c, i, 30 + i).flagged);
}

static void a_large_ring_is_one_group_without_bystanders(G_GNUC_UNUSED void **state) {
    for (int honest = 20; honest <= 200; honest *= 10) {
        g_auto(course) c = honest_course(3, honest, FUNCTIONS);
        g_autofree char *leaked = random_program(9, 2 * FUNCTIONS);
        for (int i = 0; i < honest / 2; i++) {
            g_autofree char *code = g_strdup_printf("%sprint(len(input()) * %d)\n", leaked, i);
            hand_in(&c, i % 2 ? renamed(code) : g_strdup(code));
        }
        check(&c);
        assert_int_equal(only_group_size(&c), honest / 2);
    }
}

static void equal_programs_score_1_however_many_they_are(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(4, 5, FUNCTIONS);
    for (int i = 0; i < 99; i++)
        hand_in(&c, i % 2 ? renamed(code_of(&c, 0)) : g_strdup(code_of(&c, 0)));
    assert_int_equal(check(&c), 100 * 99 / 2);
    assert_int_equal(only_group_size(&c), 100);
    assert_int_equal(akin_result_summary(c.result)->distinct, 5);
    assert_true(pair_of(&c, 0, 6).score == 1);
}

static void what_most_of_the_class_shares_counts_for_nothing(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(5, 20, 3);
    g_autofree char *handed_out = random_program(11, 12);
    put_before_each(&c, handed_out, 15);
    assert_int_equal(check(&c), 0);
    uint32_t copy = hand_in(&c, g_strconcat(code_of(&c, 0), "print(input())\n", NULL));
    assert_int_equal(check(&c), 1);
    assert_true(pair_of(&c, 0, copy).flagged);
}

static void starter_code_is_on_neither_side_of_the_score(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(6, 12, 2);
    g_autofree char *starter = random_program(12, 12);
    uint32_t twin = hand_in(&c, g_strdup(code_of(&c, 0)));
    uint32_t idle = hand_in(&c, g_strdup(starter));
    put_before_each(&c, starter, 2);
    check(&c);
    assert_true(pair_of(&c, 0, 1).flagged);

    c.base = starter;
    assert_int_equal(check(&c), 1);
    assert_true(pair_of(&c, 0, twin).score == 1);
    assert_int_equal(akin_result_standing(c.result, idle), AKIN_ONLY_BASE);
    assert_int_equal(pair_of(&c, 0, idle).state, AKIN_PAIR_NOT_COMPARED);
}

static void a_shared_preamble_alone_is_not_flagged(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(7, 30, FUNCTIONS);
    g_autoptr(GString) preamble = g_string_new(NULL);
    for (int i = 0; i < 25; i++) g_string_append_printf(preamble, "import module%d\n", i);
    put_before_each(&c, preamble->str, 2);
    assert_int_equal(check(&c), 0);
}

static void short_programs_are_not_judged(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(8, 4, FUNCTIONS);
    uint32_t a = hand_in(&c, g_strdup("print(int(input()) * 2)\n"));
    uint32_t b = hand_in(&c, g_strdup(code_of(&c, a)));
    assert_int_equal(check(&c), 0);
    assert_int_equal(pair_of(&c, a, b).state, AKIN_PAIR_TOO_SHORT);
    assert_true(pair_of(&c, a, b).score == 1);
}

static void an_unrelated_or_broken_file_hides_no_match(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(9, 6, FUNCTIONS);
    uint32_t copy = hand_in(&c, disguised(code_of(&c, 0)));
    hand_in(&c, g_strnfill(500, '('));
    hand_in(&c, g_strdup("# Nothing but a comment.\n"));
    hand_in(&c, random_program(13, 300));
    assert_int_equal(check(&c), 1);
    assert_true(pair_of(&c, 0, copy).flagged);
}

static void stubs_do_not_make_handed_out_code_rare(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(10, 12, 3);
    g_autofree char *handed_out = random_program(14, 12);
    put_before_each(&c, handed_out, 12);
    for (int i = 0; i < 30; i++) hand_in(&c, g_strdup_printf("print(%d)\n", i));
    assert_int_equal(check(&c), 0);
}

static void a_few_copies_alone_are_flagged_and_many_are_pointed_out(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(0, 0, 0);
    g_autofree char *leaked = random_program(15, FUNCTIONS);
    for (int i = 1; i <= 12; i++) {
        hand_in(&c, g_strdup_printf("%sprint(len(input()) * %d)\n", leaked, i));
        if (i == 1) continue;
        assert_int_equal(check(&c), i < 5 ? i * (i - 1) / 2 : 0);
        assert_int_equal(akin_result_summary(c.result)->mostly_common, i < 5 ? 0 : i);
    }
}

static void equals_show_their_match_even_if_it_is_common(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(11, 10, 1);
    g_autofree char *handed_out = random_program(16, FUNCTIONS);
    put_before_each(&c, handed_out, 10);
    uint32_t a = hand_in(&c, g_strdup(handed_out)), b = hand_in(&c, g_strdup(handed_out));
    assert_int_equal(check(&c), 1);
    g_autoptr(akin_evidence) evidence = akin_result_explain(c.result, a, b);
    assert_int_equal(evidence->a_matched, evidence->a_tokens);
}

/* The score of the pair that `check` finds in the folder "class", whose names come first. */
static float first_pair_in_folder(size_t flagged) {
    g_autoptr(akin_collection) collection = READ({.path = "class"});
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_ALL);
    assert_int_equal(akin_result_summary(result)->flagged_pairs, flagged);
    akin_pair pair = {0};
    for (uint64_t cursor = 0; akin_result_next(&pair, result, &cursor) && pair.b != 1;) continue;
    return pair.score;
}

static void put_program(const char *path_format, int number, char *code) {
    g_autofree char *path = g_strdup_printf(path_format, number);
    put_text(path, code);
    g_free(code);
}

static void other_languages_and_file_names_change_no_verdict(G_GNUC_UNUSED void **state) {
    g_autofree char *source = random_program(0, FUNCTIONS);
    for (int i = 0; i < 10; i++) {
        put_program("class/a%d/lib.py", i, random_program(17, 8));
        put_program("class/a%d/main.py", i,
                    i == 1 ? disguised(source) : random_program(i, FUNCTIONS));
    }
    float score = first_pair_in_folder(1);
    assert_int_equal(rename("class/a1/lib.py", "class/a1/z.py"), 0);
    assert_true(first_pair_in_folder(1) == score);

    /* A lexed language takes any text. Its class is full of copies. */
    for (int i = 0; i < 40; i++) {
        g_autofree char *code = random_program(100 + i / 2, 20);
        put_program("class/b%d/main.lua", i, g_strdup_printf("%sprint(%d)\n", code, i));
    }
    assert_float_equal(first_pair_in_folder(21), score, 0.02);
    put_program("class/b%d/lib.py", 0, random_program(17, 8));
    assert_float_equal(first_pair_in_folder(21), score, 0.05);
}

static float *all_scores(const course *c) {
    size_t n = c->programs->len;
    float *scores = g_new0(float, n *n), previous = 1;
    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, c->result, &cursor); previous = pair.score) {
        assert_true(pair.score >= 0 && pair.score <= previous);
        scores[pair.a * n + pair.b] = scores[pair.b * n + pair.a] = pair.score;
    }
    return scores;
}

static void names_order_and_threads_change_no_score(G_GNUC_UNUSED void **state) {
    for (uint32_t i = 2; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(course) c = honest_course(i, sizes[i], 3);
        for (uint32_t k = 0; k < 6; k++)
            hand_in(&c, k % 2 ? renamed(code_of(&c, k / 2)) : disguised(code_of(&c, k)));
        check_on(&c, 1);
        g_autofree float *scores = all_scores(&c);

        g_auto(course) reversed = honest_course(0, 0, 0);
        size_t n = c.programs->len;
        for (size_t k = n; k--;) hand_in(&reversed, g_strdup(code_of(&c, k)));
        check_on(&reversed, 5);
        g_autofree float *other = all_scores(&reversed);
        for (size_t k = 0; k < n * n; k++) assert_true(scores[k] == other[n * n - 1 - k]);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(an_honest_class_gets_no_flags),
    cmocka_unit_test(a_disguised_copy_is_flagged_in_a_class_of_any_size),
    cmocka_unit_test(a_copied_part_is_flagged),
    cmocka_unit_test(of_flagged_pairs_the_one_most_alike_in_text_comes_first),
    cmocka_unit_test(a_class_where_a_third_copied_gets_those_flags),
    cmocka_unit_test(a_large_ring_is_one_group_without_bystanders),
    cmocka_unit_test(equal_programs_score_1_however_many_they_are),
    cmocka_unit_test(what_most_of_the_class_shares_counts_for_nothing),
    cmocka_unit_test(starter_code_is_on_neither_side_of_the_score),
    cmocka_unit_test(a_shared_preamble_alone_is_not_flagged),
    cmocka_unit_test(short_programs_are_not_judged),
    cmocka_unit_test(an_unrelated_or_broken_file_hides_no_match),
    cmocka_unit_test(stubs_do_not_make_handed_out_code_rare),
    cmocka_unit_test(a_few_copies_alone_are_flagged_and_many_are_pointed_out),
    cmocka_unit_test(equals_show_their_match_even_if_it_is_common),
    scratch_test(other_languages_and_file_names_change_no_verdict),
    cmocka_unit_test(names_order_and_threads_change_no_score),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
