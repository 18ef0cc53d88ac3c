/* How names and code are set on a terminal: escapes, wrapping and lining up. */
#include "support.h"

#include "base/escape.h"
#include "report/line_up.h"

static GArray *lines_between(const char *text, size_t start, size_t end) {
    akin_file file = {.text = text, .length = strlen(text)};
    return excerpt_lines(
        &(akin_region){.file = &file, .start = start, .end = end, .first_line = 1});
}

static void assert_wraps(const char *text, size_t start, size_t end, unsigned width,
                         const char *expected) {
    g_autoptr(GArray) lines = lines_between(text, start, end);
    assert_int_equal(lines->len, 1);
    report coloured = {.options.colour = true};
    g_autoptr(GPtrArray) rows = excerpt_wrap(&coloured, (excerpt_line *)lines->data, width);
    g_ptr_array_add(rows, NULL);
    g_autofree char *actual = g_strjoinv("|", (char **)rows->pdata);
    assert_string_equal(actual, expected);
}

static void names_are_escaped_and_measured(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) out = g_string_new(NULL);
    assert_int_equal(escape_name(out, "中e\u0301"), 3);
    assert_string_equal(out->str, "中e\u0301");
    const char *expected = "a\\tb\\n\\\\n\\x1B[2J\\u{009B}\\u{200F}\\xFF\\xE4";
    assert_int_equal(
        escape_name(g_string_truncate(out, 0), "a\tb\n\\n\033[2J\xC2\x9B\u200F\xFF\xE4"),
        strlen(expected));
    assert_string_equal(out->str, expected);
}

static void rows_fill_their_column_exactly(G_GNUC_UNUSED void **state) {
    assert_wraps("\ta\tb", 0, 4, 12, "    a   b   ");
    assert_wraps("a中中中中中", 0, 16, 10, "a中中中中 |中        ");
    assert_wraps("12345678\033", 0, 9, 10, "12345678  |\\x1B      ");
}

static void text_outside_the_match_is_dimmed(G_GNUC_UNUSED void **state) {
    assert_wraps("no\na; b; c;\nno", 6, 8, 10,
                 STYLE_DIM "a; " STYLE_PLAIN "b;" STYLE_DIM " c;" STYLE_PLAIN "  ");
}

static void only_some_of_a_minified_line_is_shown(G_GNUC_UNUSED void **state) {
    g_autofree char *text = g_strnfill(100000, 'x');
    g_autoptr(GArray) lines = lines_between(text, 50000, 50010);
    const excerpt_line *line = (excerpt_line *)lines->data;
    assert_true(line->cut_before && line->cut_after);
    assert_int_equal(line->end - line->start, 130);
}

/* Each row as "LEFT:RIGHT ", with 0 for a gap. */
static char *describe_line_up(const char *a, const char *b) {
    g_autoptr(GArray) left = lines_between(a, 0, strlen(a));
    g_autoptr(GArray) right = lines_between(b, 0, strlen(b));
    g_autoptr(GArray) pairs = line_up(left, right);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < pairs->len; i++) {
        line_pair pair = g_array_index(pairs, line_pair, i);
        g_string_append_printf(out, "%u:%u ", pair.left ? pair.left->number : 0,
                               pair.right ? pair.right->number : 0);
    }
    return g_string_free(out, FALSE);
}

static void renamed_lines_stand_beside_each_other(G_GNUC_UNUSED void **state) {
    g_autofree char *rows = describe_line_up(
        "for (i = 0; i < n; i++) {\nsum += a[i];\n}\nreturn sum;",
        "// Add up\n\nfor (k=0; k<size; k++) {\nint unused = 0;\ntotal += v[k];\n}\nreturn total;");
    assert_string_equal(rows, "0:1 0:2 1:3 0:4 2:5 3:6 4:7 ");
}

static void long_matches_stay_in_step(G_GNUC_UNUSED void **state) {
    g_autofree char *program = random_program(1, 150);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(program), "\n", 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) padded = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int left = 1, right = 1; lines[left - 1]; left++) {
        while (g_rand_int_range(random, 0, 4) == 0) {
            g_string_append(padded, "# remark\n");
            g_string_append_printf(expected, "0:%d ", right++);
        }
        g_string_append_printf(padded, "%s\n", lines[left - 1]);
        g_string_append_printf(expected, "%d:%d ", left, right++);
    }
    g_autofree char *rows = describe_line_up(program, padded->str);
    assert_string_equal(rows, expected->str);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(names_are_escaped_and_measured),
    cmocka_unit_test(rows_fill_their_column_exactly),
    cmocka_unit_test(text_outside_the_match_is_dimmed),
    cmocka_unit_test(only_some_of_a_minified_line_is_shown),
    cmocka_unit_test(renamed_lines_stand_beside_each_other),
    cmocka_unit_test(long_matches_stay_in_step),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
