/* The report formats, on a class in which two submissions are the same. */
#include "support.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#define ODD_NAME "=a,\"b\"\t\n\033[2J\u200F\xFF.py"
#define ODD_NAME_ESCAPED "=a,\"b\"\\t\\n\\x1B[2J\\u{200F}\\xFF.py"
#define ODD_LINE "    v0 = v0 + len('\033]0;title\a\u200F中\t]]>') # "

/* More pairs than are explained in one batch. */
enum { HONEST = 44, SUBMISSIONS = HONEST + 4, PAIRS = SUBMISSIONS * (SUBMISSIONS - 1) / 2 };

static akin_collection *read_class(bool with_copy) {
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    akin_input inputs[SUBMISSIONS + 1];
    size_t count = 0;
    for (; count < HONEST; count++) {
        char *name = g_strdup_printf("s%02zu.py", count), *code = random_program(count, 6);
        g_ptr_array_add(strings, name);
        g_ptr_array_add(strings, code);
        inputs[count] = TEXT_INPUT(name, code);
    }
    g_autofree char *program = random_program(1000, 6);
    g_autofree char *remark = g_strnfill(300, 'x');
    g_autofree char *odd = g_strconcat("v1):\n" ODD_LINE, remark, "\n", NULL);
    g_autoptr(GString) copied = g_string_new(program);
    g_string_replace(copied, "v1):\n", odd, 2);
    inputs[count++] = TEXT_INPUT("copy.py", copied->str);
    inputs[count++] = TEXT_INPUT("short.py", "print(input())\n");
    inputs[count++] = TEXT_INPUT("lone.java", "class A { int f(int x) { return x + 1; } }");
    inputs[count++] = TEXT_INPUT("notes.docx", "notes");
    if (with_copy) inputs[count++] = TEXT_INPUT(ODD_NAME, copied->str);
    return read_inputs(inputs, count);
}

static char *render(const akin_result *result, akin_report_options options) {
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    assert_int_equal(akin_result_write(result, stream, &options, NULL), AKIN_OK);
    fclose(stream);
    return text;
}

static char *render_class(bool with_copy, akin_selection select, akin_report_options options) {
    g_autoptr(akin_collection) collection = read_class(with_copy);
    g_autoptr(akin_result) result = check_collection(collection, select);
    return render(result, options);
}

static char *render_flagged(akin_format format) {
    return render_class(true, AKIN_SELECT_FLAGGED, (akin_report_options){.format = format});
}

static void tsv_and_csv_have_the_fixed_columns(G_GNUC_UNUSED void **state) {
    g_autofree char *tsv = render_flagged(AKIN_FORMAT_TSV);
    assert_string_equal(tsv, ODD_NAME_ESCAPED "\tcopy.py\t1.000000\t1\tscored\t1\n");
    g_autofree char *csv = render_flagged(AKIN_FORMAT_CSV);
    assert_string_equal(
        csv, "a,b,score,flagged,state,group\n"
             "\"'=a,\"\"b\"\"\\t\\n\\x1B[2J\\u{200F}\\xFF.py\",copy.py,1.000000,1,scored,1\n");
}

static void tsv_and_json_agree_with_the_result(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = read_class(true);
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_ALL);
    g_autofree char *tsv = render(result, (akin_report_options){.format = AKIN_FORMAT_TSV});
    g_autofree char *json = render(result, (akin_report_options){.format = AKIN_FORMAT_JSON});
    g_auto(GStrv) rows = g_strsplit(g_strchomp(tsv), "\n", 0);
    json_t *root = json_loads(json, JSON_REJECT_DUPLICATES, NULL);
    const json_t *pairs = json_object_get(root, "pairs");
    assert_int_equal(g_strv_length(rows), PAIRS);
    assert_int_equal(json_array_size(pairs), PAIRS);

    akin_pair pair;
    for (uint64_t cursor = 0, i = 0; akin_result_next(&pair, result, &cursor); i++) {
        g_auto(GStrv) cells = g_strsplit(rows[i], "\t", 0);
        assert_int_equal(g_strv_length(cells), 6);
        g_autofree char *score = g_strdup_printf("%.6f", pair.score);
        assert_string_equal(cells[2], score);
        const json_t *object = json_array_get(pairs, i), *number = json_object_get(object, "score");
        assert_string_equal(json_string_value(json_object_get(object, "b")), cells[1]);
        assert_string_equal(json_string_value(json_object_get(object, "state")), cells[4]);
        assert_int_equal(json_is_null(number), pair.state == AKIN_PAIR_NOT_COMPARED);
        assert_true(fabs(json_real_value(number) - pair.score) < 1e-6);
    }
    json_decref(root);
}

static void json_carries_the_evidence_and_the_omissions(G_GNUC_UNUSED void **state) {
    g_autofree char *json = render_flagged(AKIN_FORMAT_JSON);
    json_t *root = json_loads(json, 0, NULL), *matches, *match;
    const char *skipped, *member, *file;
    int submissions, matched, tokens;
    assert_int_equal(json_unpack(root, "{s{si} s[{ss}!] s[{s[s]}!] s[{si so}!]}", "summary",
                                 "submissions", &submissions, "skipped", "path", &skipped, "groups",
                                 "members", &member, "pairs", "b_matched", &matched, "matches",
                                 &matches),
                     0);
    assert_int_equal(submissions, SUBMISSIONS);
    assert_string_equal(skipped, "notes.docx");
    assert_string_equal(member, ODD_NAME_ESCAPED);
    assert_true(matched > 0);
    size_t i;
    json_array_foreach(matches, i, match) {
        assert_int_equal(json_unpack(match, "{s{ss si}}", "b", "file", &file, "tokens", &tokens),
                         0);
        assert_string_equal(file, "copy.py");
        matched -= tokens;
    }
    assert_int_equal(matched, 0);
    assert_contains(json, "{\"name\": \"lone.java\", \"standing\": \"no-peer\"");
    json_decref(root);
}

static void the_table_tells_what_was_found_and_what_was_not_judged(G_GNUC_UNUSED void **state) {
    g_autofree char *table = render_flagged(AKIN_FORMAT_TABLE);
    assert_contains(table, "48 submissions, 46 judged: 1 pair flagged, in 1 group.\n");
    assert_contains(table, "best score 1.00\n  " ODD_NAME_ESCAPED "\n  copy.py\n");
    assert_contains(table, " 1.00  flagged ");
    assert_contains(table, "Too short to judge (1)\n  short.py\n");
    assert_contains(table, "in its language (1)\n  lone.java\n");
    assert_contains(table, "notes.docx: unknown language\n");
    assert_contains(table, "not proof");

    g_autofree char *honest = render_class(false, AKIN_SELECT_FLAGGED, (akin_report_options){0});
    assert_contains(honest, ": no pair is flagged.\n");
    g_autofree char *all = render_class(false, AKIN_SELECT_ALL, (akin_report_options){0});
    assert_contains(all, "    -  not compared ");
    assert_contains(all, "too short           -  ");
}

static void no_format_lets_input_act_on_a_terminal(G_GNUC_UNUSED void **state) {
    for (akin_format format = 0; format <= AKIN_FORMAT_SIDE_BY_SIDE; format++) {
        g_autofree char *text = render_flagged(format);
        assert_true(g_utf8_validate(text, -1, NULL));
        for (const char *at = text; *at; at = g_utf8_next_char(at))
            assert_true(g_unichar_isprint(g_utf8_get_char(at)) || *at == '\n' ||
                        (*at == '\t' && format == AKIN_FORMAT_TSV));
    }
}

static unsigned columns_between(const char *at, const char *end) {
    unsigned columns = 0;
    for (; at < end; at = g_utf8_next_char(at))
        columns += 1 + g_unichar_iswide(g_utf8_get_char(at));
    return columns;
}

static void the_two_columns_fit_any_width(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = read_class(true);
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_FLAGGED);
    for (unsigned width = 40; width < 200; width += 7) {
        g_autofree char *text = render(
            result, (akin_report_options){.format = AKIN_FORMAT_SIDE_BY_SIDE, .width = width});
        assert_true(g_str_has_prefix(text, "Flagged: score 1.00\n"));
        assert_contains(text, "中");
        g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
        for (char **line = lines; *line; line++) {
            if (!strchr(*line, '|')) continue;
            assert_in_range(columns_between(*line, *line + strlen(*line)), 1, width);
            const char *divider = *line;
            while (*divider && columns_between(*line, divider) < (width - 1) / 2)
                divider = g_utf8_next_char(divider);
            assert_int_equal(*divider, '|');
        }
    }
}

static void notices_name_all_that_was_not_judged(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = read_class(false);
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_FLAGGED);
    char text[1024] = {0};
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    akin_notices_write(collection, result, stream);
    fclose(stream);
    assert_string_equal(text,
                        "akin: notes.docx: skipped: unknown language\n"
                        "akin: lone.java: not compared: no other submission is in its language\n"
                        "akin: short.py: too short to judge\n");
}

static void a_full_disk_is_an_error(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = read_class(true);
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_FLAGGED);
    FILE *stream = fopen("/dev/full", "w");
    akin_error err;
    assert_int_equal(akin_result_write(result, stream, NULL, &err), AKIN_EIO);
    assert_contains(err.message, "No space left");
    fclose(stream);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(tsv_and_csv_have_the_fixed_columns),
    cmocka_unit_test(tsv_and_json_agree_with_the_result),
    cmocka_unit_test(json_carries_the_evidence_and_the_omissions),
    cmocka_unit_test(the_table_tells_what_was_found_and_what_was_not_judged),
    cmocka_unit_test(no_format_lets_input_act_on_a_terminal),
    cmocka_unit_test(the_two_columns_fit_any_width),
    cmocka_unit_test(notices_name_all_that_was_not_judged),
    cmocka_unit_test(a_full_disk_is_an_error),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
