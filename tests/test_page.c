/* The HTML report's data and options. web/test/ tries the page in a browser. */
#include "shell.h"

#include <jansson.h>

#define COURSE "akin check submissions --base starter "

static json_t *record_of(const char *path, const char *id) {
    g_autofree char *html = get_text(path);
    g_autofree char *start = g_strdup_printf("<script type=\"application/json\" id=\"%s\">", id);
    const char *json = strstr(html, start);
    assert_non_null(json);
    json += strlen(start);
    json_t *record = json_loadb(json, strstr(json, "</script") - json, 0, NULL);
    assert_non_null(record);
    return record;
}

/* A member of the first assignment in r.html. */
static json_t *member_of(const char *key) {
    json_auto_t *report = record_of("r.html", "report");
    return json_incref(
        json_object_get(json_array_get(json_object_get(report, "assignments"), 0), key));
}

static json_int_t number_at(const json_t *array, size_t index) {
    return json_integer_value(json_array_get(array, index));
}

static size_t count_pairs(bool flagged) {
    json_auto_t *pairs = member_of("pairs");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(pairs); i++)
        count += number_at(json_array_get(pairs, i), 3) == flagged;
    return count;
}

static json_int_t count_in_histogram(bool flagged) {
    json_auto_t *bins = member_of("bins");
    json_int_t count = 0;
    for (size_t i = 0; i < json_array_size(json_array_get(bins, flagged)); i++)
        count += number_at(json_array_get(bins, flagged), i);
    return count;
}

static void lists_the_flagged_and_the_nearest(G_GNUC_UNUSED void **state) {
    run(0, COURSE "--report r.html --top 1");
    assert_int_equal(count_pairs(true), 4);
    assert_int_equal(count_pairs(false), 10);
    run(0, COURSE "--report r.html --all");
    assert_int_equal(count_pairs(false), 14 * 13 / 2 - 4);
    run(0, "akin compare submissions/student-01 submissions/student-02 --among submissions "
           "--report r.html");
    assert_int_equal(count_pairs(true), 0);
    assert_int_equal(count_pairs(false), 1);
}

static void leaves_out_pairs_that_are_exempt(G_GNUC_UNUSED void **state) {
    run(0, "mkdir old && cp -r submissions/student-03 old/x && cp -r old/x old/y");
    run(0, COURSE "--against old --report r.html");
    json_auto_t *flagged = member_of("flagged");
    assert_int_equal(count_pairs(true), json_integer_value(flagged));
    assert_int_equal(count_in_histogram(true), json_integer_value(flagged));
    assert_int_equal(count_in_histogram(false) + count_in_histogram(true), 15 * 14 / 2 - 1);
}

static void a_huge_group_crowds_out_no_other(G_GNUC_UNUSED void **state) {
    g_autofree char *program = random_program(1, 4);
    for (int i = 0; i < 200; i++) {
        g_autofree char *path = g_strdup_printf("submissions/equal-%d.py", i);
        put_text(path, program);
    }
    run(0, COURSE "--report r.html");
    assert_int_equal(count_pairs(true), 199 + 4);
    assert_int_equal(count_in_histogram(true), 200 * 199 / 2 + 4);
}

static void is_the_same_at_any_thread_count(G_GNUC_UNUSED void **state) {
    assert_same_output(COURSE "-j1 -o /dev/null --report -", COURSE "-j 3 -o /dev/null --report -");
    assert_same_output("akin clones --no-cache . -j1 -o /dev/null --report -",
                       "akin clones --no-cache . -j3 -o /dev/null --report -");
}

static void keeps_code_inside_its_record(G_GNUC_UNUSED void **state) {
    const char *code = "x = '</script><!--<script></SCRIPT <<</'\ny = x <\n";
    put_text("a.py", code);
    put_text("b\xff.py", code);
    run(0, "akin compare a.py b*.py --report r.html");
    json_auto_t *files = record_of("r.html", "files-0-1");
    const char *text, *path;
    assert_int_equal(json_unpack(files, "[{ss ss}]", "text", &text, "location", &path), 0);
    assert_string_equal(text, code);
    assert_string_equal(path, "b\\xFF.py");
    g_autofree char *html = get_text("r.html");
    assert_lacks(html, "<!--<");
    assert_lacks(html, "</SCRIPT");
}

static void shows_the_command_without_paths(G_GNUC_UNUSED void **state) {
    run(0, "mv submissions/student-01/maze.py ./-o.py && akin check --base=starter --top 3 "
           "--exclude --all -o out.txt --lang=python --report r.html submissions -- -o.py");
    json_auto_t *report = record_of("r.html", "report");
    assert_string_equal(json_string_value(json_object_get(report, "command")),
                        "akin check PATH... --base PATH --top 3 --exclude GLOB --output FILE "
                        "--lang python --report FILE.html");
}

static void overwrites_nothing_of_value(G_GNUC_UNUSED void **state) {
    put_text("m.json", "{\"format\": \"akin-marks\", \"version\": 1, \"marks\": []}");
    put_text("submissions/student-01/index.html", "<p>Mine</p>");
    run(0, "mkdir .before && cp -r ./* .before");
    assert_error("akin check --report submissions/*/maze.py", "no HTML file");
    assert_error(COURSE "--report submissions/student-01/index.html", "overwrite the input");
    assert_error(COURSE "--report r.html -o ./r.html", "r.html");
    assert_error(COURSE "--report -", "both");
    assert_error(COURSE "--report r.html --marks m.json -o m.json", "overwrite");
    assert_error(COURSE "--report missing/r.html", "cannot write");
    assert_error(COURSE "--report /dev/full", "cannot write");
    assert_error(COURSE "--marks m.json", "--report");
    run(0, "diff -r -x .before . .before");
}

static void an_earlier_report_is_no_input(G_GNUC_UNUSED void **state) {
    run(0, "cd submissions && akin check . --report r.html && akin check . --report r.html");
    run(0, "akin clones --no-cache . --report r.html && akin clones --no-cache . --report r.html");
}

static void refuses_other_files_as_marks(G_GNUC_UNUSED void **state) {
    const char *cases[][2] = {
        {"assignment,a,b\n", "exports as JSON"},
        {"", "not a file of marks"},
        {"[]", "not a file of marks"},
        {"{\"format\": \"akin-marks\", \"version\": 2}", "newer akin"},
        {"{\"format\": \"akin-marks\", \"version\": 1}", "damaged"},
        {"{\"format\": \"akin-marks\", \"version\": 1, \"marks\": [{}]}", "damaged at mark 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_text("m.json", cases[i][0]);
        assert_error(COURSE "--report r.html --marks m.json", cases[i][1]);
    }
    assert_error(COURSE "--report r.html --marks absent.json", "absent.json");
    assert_false(g_file_test("r.html", G_FILE_TEST_EXISTS));
}

static const struct CMUnitTest tests[] = {
    course_test(lists_the_flagged_and_the_nearest), course_test(leaves_out_pairs_that_are_exempt),
    course_test(a_huge_group_crowds_out_no_other),  course_test(is_the_same_at_any_thread_count),
    course_test(keeps_code_inside_its_record),      course_test(shows_the_command_without_paths),
    course_test(overwrites_nothing_of_value),       course_test(an_earlier_report_is_no_input),
    course_test(refuses_other_files_as_marks),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
