/* The matched regions of a pair. */
#include "course.h"

static akin_evidence *explain(const akin_collection *collection, uint32_t a, uint32_t b) {
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_FLAGGED);
    return akin_result_explain(result, a, b);
}

static void assert_place(akin_region r, const char *expected) {
    g_autofree char *place =
        g_strdup_printf("%u:%u-%u:%u", r.first_line, r.first_column, r.last_line, r.last_column);
    assert_string_equal(place, expected);
}

static void a_match_has_exact_lines_and_columns(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = READ(
        TEXT_INPUT("a.js", "alert('ääää'); while (low < high) {\r\n"
                           "  if (keys[low] % 7 > wanted) high -= 2;\r\n"
                           "  else low += keys[high];\r\n"
                           "}\r\n"),
        TEXT_INPUT("b.js",
                   "// Mine.\n\n"
                   "  while (i < k) { if (t[i] % 7 > w) k -= 2; else i += t[k]; } // Done.\n"));
    g_autoptr(akin_evidence) e = explain(collection, 0, 1);
    assert_int_equal(e->match_count, 1);
    assert_place(e->matches[0].a, "1:16-4:1");
    assert_place(e->matches[0].b, "3:3-3:61");
    assert_int_equal(e->b_matched, e->b_tokens);
}

static void another_loop_form_and_dead_code_leave_one_match(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection =
        READ(TEXT_INPUT("a.c", "int f(int *t, int n) {\n"
                               "  int s = 0;\n"
                               "  for (int i = 0; i < n; i++) {\n"
                               "    if (t[i] % 2) s += t[i] * i;\n"
                               "    t[i] = s / n;\n"
                               "  }\n"
                               "  return s * s;\n"
                               "}\n"),
             TEXT_INPUT("b.c", "int g(int *list, int size) {\n"
                               "  int sum = 0, k = 0;\n"
                               "  while (k < size) {\n"
                               "    int unused = 4;\n"
                               "    if (list[k] % 2) sum += list[k] * k;\n"
                               "    list[k] = sum / size;\n"
                               "    k += 1;\n"
                               "  }\n"
                               "  return sum * sum;\n"
                               "}\n"));
    g_autoptr(akin_evidence) e = explain(collection, 0, 1);
    assert_int_equal(e->match_count, 1);
    assert_in_range(e->matches[0].b.first_line, 1, 2);
    assert_int_equal(e->matches[0].b.last_line, 10);
}

static void what_most_of_the_class_has_is_no_evidence(G_GNUC_UNUSED void **state) {
    g_autofree char *handed_out = random_program(100, 4);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    akin_input inputs[8];
    for (guint i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autofree char *own = random_program(i, 4);
        char *name = g_strdup_printf("%u.py", i), *code = g_strconcat(handed_out, own, NULL);
        g_ptr_array_add(texts, name);
        g_ptr_array_add(texts, code);
        inputs[i] = TEXT_INPUT(name, code);
    }
    g_autoptr(akin_collection) alone = read_inputs(inputs, 2);
    g_autoptr(akin_collection) among = read_inputs(inputs, G_N_ELEMENTS(inputs));
    g_autoptr(akin_evidence) much = explain(alone, 0, 1), little = explain(among, 0, 1);
    assert_int_equal(much->matches[0].a.first_line, 1);
    for (size_t i = 0; i < little->match_count; i++)
        assert_true(little->matches[i].a.end > strlen(handed_out));
}

/* Whole lines of `pool`, in runs. */
static char *patchwork(char **pool, GRand *random) {
    GString *code = g_string_new(NULL);
    int count = (int)g_strv_length(pool);
    for (int runs = g_rand_int_range(random, 3, 9); runs--;) {
        int from = g_rand_int_range(random, 0, count), to = from + g_rand_int_range(random, 2, 14);
        for (int i = from; i < MIN(to, count); i++) g_string_append_printf(code, "%s\n", pool[i]);
    }
    return g_string_free(code, FALSE);
}

/* Marks the region's bytes, none of which may be taken yet. */
static void check_region(akin_region r, bool *taken) {
    assert_true(r.start < r.end && r.end <= r.file->length);
    uint32_t line = 1;
    for (uint32_t i = 0; i < r.end; i++) {
        if (i == r.start) assert_int_equal(line, r.first_line);
        if (i >= r.start) assert_false(taken[i]);
        taken[i] |= i >= r.start;
        line += r.file->text[i] == '\n';
    }
    assert_int_equal(line, r.last_line);
}

static void matches_are_disjoint_add_up_and_are_symmetric(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    size_t matches = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        g_autofree char *source = random_program(seed, 5);
        g_auto(GStrv) pool = g_strsplit(source, "\n", -1);
        g_autofree char *a = patchwork(pool, random), *b = patchwork(pool, random);
        g_autoptr(akin_collection) collection = READ(TEXT_INPUT("a.py", a), TEXT_INPUT("b.py", b));
        g_autoptr(akin_evidence) e = explain(collection, 0, 1), back = explain(collection, 1, 0);
        g_autofree bool *in_a = g_new0(bool, strlen(a)), *in_b = g_new0(bool, strlen(b));
        uint32_t a_sum = 0, b_sum = 0;
        for (const akin_match *m = e->matches; m < e->matches + e->match_count; m++) {
            check_region(m->a, in_a);
            check_region(m->b, in_b);
            a_sum += m->a_tokens;
            b_sum += m->b_tokens;
        }
        assert_true(a_sum == e->a_matched && a_sum == back->b_matched && a_sum <= e->a_tokens);
        assert_true(b_sum == e->b_matched && b_sum == back->a_matched && b_sum <= e->b_tokens);
        matches += e->match_count;
    }
    assert_true(matches > 100);
}

static void assert_text(akin_region r, const char *expected) {
    g_autofree char *text = g_strndup(r.file->text + r.start, r.end - r.start);
    assert_string_equal(text, expected);
}

#define LOOP "while (low < high) { if (t[low] % 7 > w) high -= 2; else low += t[high]; }"

static void a_statement_at_the_edge_is_taken_whole_or_not_at_all(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = READ(
        TEXT_INPUT("a.js", "t[pick(1, 2, 3) * size()] = 0; " LOOP " show(t[low], high - 1, w);"),
        TEXT_INPUT("b.js", "t[!x && y.z.length || 4] = 0; " LOOP " show(t[low], high - 1, -9);"));
    g_autoptr(akin_evidence) e = explain(collection, 0, 1);
    assert_int_equal(e->match_count, 1);
    assert_text(e->matches[0].a, LOOP " show(t[low], high - 1, w);");
    assert_text(e->matches[0].b, LOOP " show(t[low], high - 1, -9);");
}

static void matches_of_edited_programs_are_whole_lines(G_GNUC_UNUSED void **state) {
    size_t matches = 0;
    for (uint32_t seed = 0; seed < 30; seed++) {
        g_autofree char *a = random_program(seed, 6);
        g_autofree char *b = replace(g_strdup(a), "^(  +)return ",
                                     "\\1return not g({1: 2}, h(3, 4), [5, 6, 7]) or ");
        g_autoptr(akin_collection) collection = READ(TEXT_INPUT("a.py", a), TEXT_INPUT("b.py", b));
        g_autoptr(akin_evidence) e = explain(collection, 0, 1);
        for (const akin_match *m = e->matches; m < e->matches + e->match_count; m++, matches++) {
            assert_int_equal(b[m->b.end], '\n');
            assert_int_equal(strspn(b + m->b.start + 1 - m->b.first_column, " "),
                             m->b.first_column - 1);
        }
    }
    assert_true(matches > 60);
}

static void starter_code_takes_no_scrap_of_a_students_statement(G_GNUC_UNUSED void **state) {
    g_autofree char *given = random_program(5, 3);
    g_autofree char *starter = g_strconcat(given, "def solve(maze):\n    pass\n", NULL);
    g_autofree char *own =
        g_strconcat(given, "def routes(net, start):\n    return net[start]\n", NULL);
    akin_input base = TEXT_INPUT("starter.py", starter);
    base.role = AKIN_INPUT_BASE;
    g_autoptr(akin_collection) collection =
        READ(base, TEXT_INPUT("a.py", own), TEXT_INPUT("b.py", own));
    g_autoptr(akin_evidence) e = explain(collection, 0, 1);
    assert_text(e->matches[0].a, "def routes(net, start):\n    return net[start]");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_match_has_exact_lines_and_columns),
    cmocka_unit_test(another_loop_form_and_dead_code_leave_one_match),
    cmocka_unit_test(what_most_of_the_class_has_is_no_evidence),
    cmocka_unit_test(matches_are_disjoint_add_up_and_are_symmetric),
    cmocka_unit_test(a_statement_at_the_edge_is_taken_whole_or_not_at_all),
    cmocka_unit_test(matches_of_edited_programs_are_whole_lines),
    cmocka_unit_test(starter_code_takes_no_scrap_of_a_students_statement),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
