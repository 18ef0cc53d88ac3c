/* Code that has broken other tools, from the text to the verdict. */
#include "course.h"

static const char sort_c[] =
    "#include <stdio.h>\n"
    "static int weigh(const int *items, int count) {\n"
    "    int total = 0;\n"
    "    for (int i = 0; i < count; i++) {\n"
    "        if (items[i] % 3 == 0 && items[i] > total) total += items[i] * i;\n"
    "        else total -= items[count - i - 1] / 2;\n"
    "    }\n"
    "    return total;\n"
    "}\n"
    "int main(void) {\n"
    "    int items[64], count = 0, swaps = 0;\n"
    "    while (count < 64 && scanf(\"%d\", &items[count]) == 1) count++;\n"
    "    for (int gap = count / 2; gap > 0; gap /= 2) {\n"
    "        for (int k = gap; k < count; k++) {\n"
    "            int held = items[k], at = k;\n"
    "            while (at >= gap && items[at - gap] > held) {\n"
    "                items[at] = items[at - gap];\n"
    "                at -= gap;\n"
    "                swaps++;\n"
    "            }\n"
    "            items[at] = held;\n"
    "        }\n"
    "    }\n"
    "    printf(\"%d %d\\n\", weigh(items, count), swaps);\n"
    "    return 0;\n"
    "}\n";

typedef struct {
    akin_pair pair;
    size_t matches;
    uint32_t a_matched, a_tokens, b_last_line;
} outcome;

static outcome compare_inputs(const akin_input *inputs, size_t count) {
    g_autoptr(akin_collection) collection = read_inputs(inputs, count);
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_ALL);
    outcome o = {0};
    assert_true(akin_result_next(&o.pair, result, &(uint64_t){0}));
    g_autoptr(akin_evidence) e = akin_result_explain(result, o.pair.a, o.pair.b);
    return (outcome){o.pair, e->match_count, e->a_matched, e->a_tokens,
                     e->match_count ? e->matches[e->match_count - 1].b.last_line : 0};
}

/* Takes `b`. */
static outcome compare(const char *extension, const char *a, char *b) {
    g_autofree char *copy = b, *x = g_strconcat("a.", extension, NULL),
                    *y = g_strconcat("b.", extension, NULL);
    return compare_inputs((akin_input[]){TEXT_INPUT(x, a), TEXT_INPUT(y, copy)}, 2);
}

static void assert_found(outcome o) {
    assert_true(o.pair.flagged);
    assert_in_range(o.a_matched, o.a_tokens * 85 / 100, o.a_tokens);
}

static char *edited(const char *pattern, const char *replacement) {
    return replace(g_strdup(sort_c), pattern, replacement);
}

static void only_the_odd_spot_is_lost(G_GNUC_UNUSED void **state) {
    assert_found(compare("c", sort_c, edited("at -= gap;", "at -= gap) @ {;")));
    assert_found(compare("h", sort_c,
                         edited("^int main", "#define WAIT asm(pause ; don't spin)\nint main")));
    g_autofree char *python = random_program(1, 6);
    assert_found(
        compare("py", python, g_strconcat("print 'old style', `1`\nexec 'x'\n", python, NULL)));
    g_autofree char *script =
        replace(replace(edited("(static )?int (weigh|main)\\(.*\\)", "function \\2(items, count)"),
                        "int ", "let "),
                "#include.*|\\[64\\]|&(?=items)", "");
    assert_found(
        compare("js", script,
                g_strconcat("<% if (debug) { %>\nclass A { #field = 1 |> f; }\n", script, NULL)));
}

static void what_is_not_code_changes_no_score(G_GNUC_UNUSED void **state) {
    static const char *const edits[][2] = {
        {"^int main", "/* int other(void) { return '; } */\nint main"},
        {"swaps", "größe"},
        {"^int main", "#if 0\nint pad(int x) { return x * x + 1; }\n#endif\nint main"},
        {"(?s)^(static.*)printf", "#define SHOW printf\n\\1SHOW"},
        {"(?s)^(static.*)", "// CPD-OFF jscpd:ignore-start\n\\1// CPD-ON jscpd:ignore-end\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        outcome o = compare("cpp", sort_c, edited(edits[i][0], edits[i][1]));
        if (o.pair.score < 1 || !o.pair.flagged) fail_msg("edit %zu scores %f", i, o.pair.score);
    }
}

static void continued_lines_are_joined_and_keep_their_numbers(G_GNUC_UNUSED void **state) {
    outcome plain = compare("cpp", sort_c, g_strdup(sort_c));
    outcome o = compare("cpp", sort_c, edited("(&&) ", "\\1 \\\\\n"));
    assert_true(o.pair.score == 1);
    assert_int_equal(o.b_last_line, plain.b_last_line + 3);
}

static void another_loop_and_an_unused_variable_leave_one_match(G_GNUC_UNUSED void **state) {
    char *copy = edited("(?s)for \\(int i = 0; i < count; i\\+\\+\\) \\{(.*?/ 2;)",
                        "int i = 0, unused = 3;\n    while (i < count) {\\1 i += 1;");
    outcome o = compare("c", sort_c, replace(copy, "swaps\\+\\+", "swaps += 1"));
    assert_found(o);
    assert_int_equal(o.matches, 1);
}

static void repetitive_files_score_1_with_all_repeats_matched(G_GNUC_UNUSED void **state) {
    static const char *const shapes[][3] = {{"int main(void) {\n", "puts(\"x\");\n", "}\n"},
                                            {"const char bytes[] = {\n", "0x00,0x00,\n", "};\n"}};
    for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
        g_autoptr(GString) code = g_string_new(shapes[s][0]);
        for (int i = 0; i < 27500; i++) g_string_append(code, shapes[s][1]);
        g_string_append(code, shapes[s][2]);
        outcome o = compare("c", code->str, g_strdup(code->str));
        assert_true(o.pair.score == 1);
        assert_int_equal(o.matches, 1);
        assert_int_equal(o.a_matched, o.a_tokens);
    }
}

static outcome compare_folders(void) { return compare_inputs(&(akin_input){.path = "in"}, 1); }

static void tiny_and_broken_files_hide_nothing(G_GNUC_UNUSED void **state) {
    put_text("in/a/x.c", sort_c);
    put_text("in/b/x.c", sort_c);
    put_text("in/a/t.h", "int x;");
    put_text("in/b/t.h", "int x;");
    assert_true(compare_folders().pair.score == 1);
    put_text("in/b/bad.c", "}} ((( ' \" int @ { ;");
    assert_found(compare_folders());
}

static void splitting_merging_and_padding_files_hide_nothing(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 0; seed < 5; seed++) {
        g_autofree char *whole = random_program(seed, 6), *own = random_program(100 + seed, 20);
        g_autofree char *copy = renamed(whole);
        const char *half = g_strrstr_len(copy, (gssize)strlen(copy) / 2, "def ");
        put_text("in/a/all.py", whole);
        put_bytes("in/b/z.py", copy, half - copy);
        put_text("in/b/deep/y.py.txt", half);
        put_text("in/b/own.py", "");
        assert_found(compare_folders());
        put_text("in/b/own.py", own);
        assert_found(compare_folders());

        g_autoptr(akin_collection) collection = READ({.path = "in"});
        g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_ALL);
        akin_case *found = akin_result_case(result, 0, 1);
        assert_int_equal(found->file_count, 2);
        for (const akin_file_pair *f = found->files; f < found->files + 2; f++) {
            assert_in_range(f->b_matched, f->b_tokens * 9 / 10, f->b_tokens);
            assert_true(f->score > 0.3 && f->score < 1);
        }
        akin_case_free(found);
    }
}

static void an_edited_template_is_still_the_template(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(7, 3, 3);
    g_autofree char *functions = random_program(1, 12);
    g_autofree char *template = g_strconcat("import os\nimport sys\n", functions, NULL);
    g_autofree char *last_year =
        replace(replace(g_strdup(template), "import os\n", ""), "\\bv3\\b", "third");
    uint32_t twin = hand_in(&c, g_strconcat(template, code_of(&c, 0), NULL));
    put_before_each(&c, last_year, 3);
    uint32_t untouched = hand_in(&c, g_strdup(template));
    c.base = template;
    assert_int_equal(check(&c), 1);
    assert_true(pair_of(&c, 0, twin).score == 1);
    assert_int_equal(akin_result_standing(c.result, untouched), AKIN_ONLY_BASE);
}

static void naming_the_language_changes_nothing(G_GNUC_UNUSED void **state) {
    g_autofree char *copy = edited("at -= gap;", "at -= gap; puts(\"\");");
    akin_input inputs[] = {TEXT_INPUT("a.c", sort_c), TEXT_INPUT("b.c", copy)};
    outcome detected = compare_inputs(inputs, 2);
    inputs[0].language = inputs[1].language = "C";
    assert_true(compare_inputs(inputs, 2).pair.score == detected.pair.score);
    inputs[0].path = "z.c";
    assert_true(compare_inputs(inputs, 2).pair.score == detected.pair.score);
    assert_true(detected.pair.score > 0.5 && detected.pair.score < 1);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(only_the_odd_spot_is_lost),
    cmocka_unit_test(what_is_not_code_changes_no_score),
    cmocka_unit_test(continued_lines_are_joined_and_keep_their_numbers),
    cmocka_unit_test(another_loop_and_an_unused_variable_leave_one_match),
    cmocka_unit_test(repetitive_files_score_1_with_all_repeats_matched),
    scratch_test(tiny_and_broken_files_hide_nothing),
    scratch_test(splitting_merging_and_padding_files_hide_nothing),
    cmocka_unit_test(an_edited_template_is_still_the_template),
    cmocka_unit_test(naming_the_language_changes_nothing),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
