/* Inputs that have broken other tools, from the command line to the report. */
#include "reading.h"
#include "shell.h"

#define CHECK "akin check c --format tsv"

static void assert_all_equal(size_t submissions) {
    run(0, CHECK " --all");
    size_t pairs = 0;
    for (const char *at = out; (at = strstr(at, "\t1.000000\t1\tscored")); at++) pairs++;
    assert_int_equal(pairs, submissions * (submissions - 1) / 2);
}

static GString *program_with(const char *comment) {
    g_autofree char *code = random_program(1, 6);
    GString *text = g_string_prepend(g_string_new(code), comment);
    g_string_replace(text, "v1", "größe", 0);
    g_string_replace(text, "v2", "søkeord", 0);
    return text;
}

static void encodings_and_line_ends_change_no_score_or_position(G_GNUC_UNUSED void **state) {
    static const char *const ways[][3] = {
        {"", "UTF-8", "\n"},       {"\uFEFF", "UTF-8", "\r\n"},    {"", "UTF-8", "\r"},
        {"", "UTF-8", "\n\uFEFF"}, {"\uFEFF", "UTF-16LE", "\r\n"}, {"", "UTF-16BE", "\n"},
        {"", "ISO-8859-1", "\n"},  {"", "WINDOWS-1252", "\r\n"}};
    g_autofree char *expected = NULL;
    g_autoptr(GString) twin = program_with("# Die Größe für jede Übung.\n");
    put_text("c/a.py", twin->str);
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(GString) text = g_string_new(twin->str);
        g_string_replace(text, "\n", ways[i][2], 0);
        size_t length;
        g_autofree char *bytes = g_convert(g_string_prepend(text, ways[i][0])->str, -1, ways[i][1],
                                           "UTF-8", NULL, &length, NULL);
        put_bytes("c/b.py", bytes, length);
        assert_all_equal(2);
        run(0, "akin check c --format json");
        if (!expected) expected = g_strdup(out);
        assert_string_equal(out, expected);
    }
}

static void letters_beyond_ascii_are_part_of_a_name(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) text = program_with("# 中\n");
    put_text("c/a.py", text->str);
    put_random("c/b.py", "", 1);
    assert_all_equal(2);
}

static void an_empty_submission_is_listed_and_the_run_goes_on(G_GNUC_UNUSED void **state) {
    put_random("c/a/m.py", "", 1);
    put_random("c/b/m.py", "", 1);
    put_text("c/kept/.gitkeep", "");
    put_text("c/b/report.pdf", "%PDF-1.7\n");
    put_bytes("c/b/m.pyc", "\1\0\0\0\2\0\0\0\3", 9);
    put_bytes("c/b/._m.py", "\0\5\26\7\0\2\0\0", 8);
    put_text("c/b/.DS_Store", "");
    run(0, "mkdir c/none; " CHECK);
    assert_string_equal(out, "c/a\tc/b\t1.000000\t1\tscored\t1\n");
    for (const char *const *line =
             WORDS("c/kept: not compared", "c/none: not compared",
                   "report.pdf: skipped: binary file", "m.pyc: skipped: binary file",
                   "._m.py: skipped: hidden", ".DS_Store: skipped: hidden");
         *line; line++)
        assert_contains(errors, *line);
}

static void starter_code_may_be_tiny_scattered_or_handed_back(G_GNUC_UNUSED void **state) {
    put_text("outside.py", CODE);
    for (int part = 0; part < 3; part++) {
        for (const char *const *folder = WORDS("starter", "lazy", "idle", "a", "b"); *folder;
             folder++) {
            g_autofree char *path = g_strdup_printf("c/%s/part%d.py", *folder, part);
            put_random(path, "", 10 + part);
        }
    }
    put_random("c/a/own.py", "", 1);
    put_random("c/b/own.py", "", 2);
    pack("c.zip", "c");
    for (const char *const *command = WORDS(CHECK " --base c/starter --base outside.py",
                                            "akin check c.zip --format tsv --base c.zip/starter");
         *command; command++) {
        run(0, *command);
        assert_string_equal(out, "");
        assert_contains(errors, "/lazy: not compared");
        assert_lacks(errors, "/starter:");
    }
}

static void a_notebook_is_compared_with_a_script(G_GNUC_UNUSED void **state) {
    put_random("c/a.py", "", 1);
    g_autofree char *code = get_text("c/a.py"), *escaped = g_strescape(code, NULL);
    g_autofree char *json = g_strdup_printf(
        "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"%%pwd\\n%s\"}]}", escaped);
    put_text("c/b.ipynb", json);
    assert_all_equal(2);
    run(0, "akin check c");
    assert_contains(out, "cell 1 line 2-");
    run(0, "akin check c --format side-by-side");
    assert_contains(out, "b.ipynb:cell 1 line 2-");
}

static void each_file_has_its_own_language(G_GNUC_UNUSED void **state) {
    put_files("c", WORDS("a/m.ts", "a/m.py", "a/m.xyz", "b/m.ts"));
    run(0, "akin check c --format json");
    assert_contains(out, "\"typescript\"");
    assert_contains(out, "\"python\"");
    assert_contains(errors, "c/a/m.xyz: skipped: unknown language");
}

static void names_are_kept_and_told_apart(G_GNUC_UNUSED void **state) {
    for (const char *const *path = WORDS("c/A/m.py", "c/A-B/m.py", "c/B-C/m.py", "c/C/m.py",
                                         "c/Zoë/sub/é.py", "d/A/m.py");
         *path; path++)
        put_random(*path, "", 1);
    run(0, CHECK " d --all");
    for (const char *const *pair =
             WORDS("c/A\tc/B-C\t1", "c/A-B\tc/C\t1", "c/C\tc/Zoë\t1", "c/A\td/A\t1");
         *pair; pair++)
        assert_contains(out, *pair);
    run(0, "akin check c/Zoë d/A --submissions whole --format side-by-side");
    assert_contains(out, "é.py:1:1");
}

static void a_link_as_argument_keeps_its_name(G_GNUC_UNUSED void **state) {
    put_random("real/a.py", "", 1);
    put_random("real/b.py", "", 1);
    run(0, "ln -s real c; ln -s . real/loop; " CHECK);
    assert_string_equal(out, "c/a.py\tc/b.py\t1.000000\t1\tscored\t1\n");
}

static void long_files_are_compared(G_GNUC_UNUSED void **state) {
    g_autofree char *code = random_program(1, 4000);
    size_t lines = 0;
    for (const char *at = code; *at; at++) lines += *at == '\n';
    assert_true(lines > 30000);
    put_text("c/a.py", code);
    put_text("c/b.py", code);
    assert_all_equal(2);
}

static void deep_nesting_and_one_long_line_end_well(G_GNUC_UNUSED void **state) {
    g_autofree char *open = g_strnfill(20000, '['), *close = g_strnfill(20000, ']');
    g_autofree char *deep = g_strdup_printf("let x: any = %s1%s;\n", open, close);
    g_autoptr(GString) line = g_string_new(NULL);
    for (int i = 0; i < 5000; i++) g_string_append_printf(line, "f(a%d,%d);", i % 7, i);
    put_text("c/a/deep.ts", deep);
    put_text("c/b/deep.ts", deep);
    put_text("c/a/bundle.js", line->str);
    put_text("c/b/bundle.js", line->str);
    run(0, CHECK " --all");
    assert_contains(out, "c/a\tc/b\t1.000000");
    run(0, CHECK " --all --keep generated");
    assert_contains(out, "c/a\tc/b\t1.000000");
    assert_lacks(errors, "minified");
}

static void mistakes_are_errors(G_GNUC_UNUSED void **state) {
    put_files("c", WORDS("a.py", "b.py"));
    assert_error("akin check missing", "missing: No such file");
    assert_error(CHECK " --lang pyton", "pyton");
    assert_error(CHECK " --report missing/r.html", "missing/r.html");
    assert_error(CHECK " --teams missing", "missing: No such file");
    assert_error(CHECK " --keep everything", "not \"everything\"");
    assert_error(CHECK " --include '*.java'", "left out by --include");
}

static const struct CMUnitTest tests[] = {
    scratch_test(encodings_and_line_ends_change_no_score_or_position),
    scratch_test(letters_beyond_ascii_are_part_of_a_name),
    scratch_test(an_empty_submission_is_listed_and_the_run_goes_on),
    scratch_test(starter_code_may_be_tiny_scattered_or_handed_back),
    scratch_test(a_notebook_is_compared_with_a_script),
    scratch_test(each_file_has_its_own_language),
    scratch_test(names_are_kept_and_told_apart),
    scratch_test(a_link_as_argument_keeps_its_name),
    scratch_test(long_files_are_compared),
    scratch_test(deep_nesting_and_one_long_line_end_well),
    scratch_test(mistakes_are_errors),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
