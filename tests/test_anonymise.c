#include "course.h"
#include "shell.h"

#define CHECK "akin check in --anonymise --key key.csv"
#define EVERYTHING                                                                                 \
    "for f in table json side-by-side dolos-files; do " CHECK " --all --format $f 2>&1; done"

/* Sample people, with the headers that students write. */
static const char *const people[][3] = {
    {"Zebulon Quarx", "QuarxSolver.py",
     "# Author: Zebulon Quarx (s7654321)\n# zq99@mail.example\n"},
    {"Mark Brown", "main.py", "\"\"\"Mark Brown\nreads the maze\n\"\"\"\n"},
    {"Ülla Ødvin", "odvin_hw1.py", "# ulla odvin\n"},
    {"Петр Тестов", "main.py", "# Петр Тестов, with help from Xavo Yolk\n"},
    {"Wilbo Vantz", "main.py", "import sys\n# by: wvantz\n"},
};

static void put_person(size_t i) {
    g_autofree char *path =
        g_strdup_printf("in/%s_%zu_assignsubmission_file/%s", people[i][0], 9000 + i, people[i][1]);
    g_autofree char *own = random_program(i < 2 ? 0 : i, 5);
    g_autofree char *code =
        g_strconcat(people[i][2], own,
                    i ? "" : "quarx_sum = open('/home/zebq/in.txt')  # as Wilbo said\n", NULL);
    put_text(path, code);
}

static void no_output_names_anyone(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(people); i++) put_person(i);
    put_text("in/Wilbo Vantz_9004_assignsubmission_file/Vantz report.pdf", "%PDF-1.4");
    put_text("in/Nobo Dinx_9009_assignsubmission_file/Dinx.pdf", "%PDF-1.4");
    run(0, EVERYTHING);
    g_autofree char *lower = g_utf8_strdown(out, -1);
    static const char *const secrets[] = {
        "zebulon", "quarx",   "7654321", "zq99", "mark b", "brown", "ulla", "ülla", "dvin", "петр",
        "тестов",  "\\u041f", "xavo",    "yolk", "wilbo",  "vantz", "zebq", "nobo", "dinx", "_900"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++) assert_lacks(lower, secrets[i]);
    assert_contains(out, "reads the maze");
    assert_contains(out, "/main.py");
    run(0, "cat key.csv; ls -l key.csv");
    assert_contains(out, ",Zebulon Quarx,");
    assert_contains(out, "-rw-------");
}

static void a_flat_download_keeps_no_id(G_GNUC_UNUSED void **state) {
    static const char *const files[] = {"quarxzebulon_71_801_main.py",
                                        "quarxzebulon_71_802_notes.pdf",
                                        "vantzwilbo_LATE_72_803_main.py", "dinxnobo_73_804_cv.pdf"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_strconcat("in/", files[i], NULL), *code = random_program(1, 5);
        put_text(path, i % 2 ? "%PDF-1.4" : code);
    }
    run(0, EVERYTHING);
    static const char *const secrets[] = {"quarx", "vantz", "dinx", "_71", "_72", "_73"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++) assert_lacks(out, secrets[i]);
    run(0, CHECK " --format json | grep -c 'student-00./main.py\", \"language'");
    assert_string_equal(out, "2\n");
}

static void scores_are_those_of_a_run_with_names(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(people); i++) put_person(i);
    assert_same_output(CHECK " --all --format tsv | cut -f3-5",
                       "akin check in --all --format tsv | cut -f3-5");
}

static void stand_ins_outlast_late_work_and_a_spreadsheet(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < 4; i++) put_person(i);
    run(0, CHECK " --format tsv | cut -f1,2");
    g_autofree char *before = g_steal_pointer(&out);
    put_person(4);
    run(0, "cp key.csv first.csv; sed 's/,/;/g; s/$/\r/' first.csv >key.csv; " CHECK
           " --format tsv | cut -f1,2");
    assert_string_equal(out, before);
    run(0, "grep -vxFf first.csv key.csv");
    assert_true(g_str_has_prefix(out, "student-005,"));
    assert_string_equal(strchr(out, '\n'), "\n");
}

static void the_order_of_stand_ins_is_not_that_of_the_names(G_GNUC_UNUSED void **state) {
    for (int i = 10; i < 30; i++) {
        g_autofree char *path = g_strdup_printf("in/p%d.py", i), *code = random_program(i, 2);
        put_text(path, code);
    }
    run(0, CHECK " --format json | grep -o '{\"name\": \"[^\"]*' | sort -c");
    run(1, "tail -n +2 key.csv | cut -d, -f2 | sort -c");
}

static void a_file_that_is_no_key_is_left_alone(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < 3; i++) put_person(i);
    put_text("key.csv", "name,grade\n");
    assert_error(CHECK, "not a key that akin wrote");
    assert_error("akin check in --anonymise --key same.csv -o same.csv", "a file of its own");
    run(0, "cat key.csv; akin check in --anonymise --report r.html >/dev/null; test -s r-key.csv");
    assert_string_equal(out, "name,grade\n");
}

/* With `seed` as its program, which is put between the two texts. */
static void put_work(const char *path, const char *before, uint32_t seed, const char *after) {
    g_autofree char *own = random_program(seed, 5), *code = g_strconcat(before, own, after, NULL);
    put_text(path, code);
}

static void names_are_found_however_they_are_written(G_GNUC_UNUSED void **state) {
    put_work("in/quarxzebulon/QuarxSolver.py", "", 0, "# Zebulon’s idea\nhw1quarxzebulon = 1\n");
    put_work("in/Xu Vantz/QuarxSolver.py", "", 0, "# Xu wrote this\nWVantz = 2\n");
    put_work("in/2021777张伟/QuarxSolver.py", "", 0, "# 这是张伟写的\nprint(2021777)\n");
    put_work("in/d/QuarxSolver.py", "", 0, "__author__ = 'Nobo Dinx'\n");
    put_work("in/e/main.py", "# Ulla Yolk, copyright 2024\n", 0,
             "print('Name: Petra Odvin')\nprint('Name: %s')\n");
    run(0, "mv in/quarxzebulon in/quarxzebulon_71; echo '# Author: Z. Quarx' >>in/d/*.py");
    run(0, EVERYTHING);
    static const char *const secrets[] = {"Zebulon", "quarx",   "Quarx", "Xu ",  "Vantz",
                                          "张",      "2021777", "Nobo",  "Dinx", "Ulla",
                                          "Yolk",    "Petra",   "Odvin"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++) assert_lacks(out, secrets[i]);
    assert_contains(out, "Name: %s");
}

static void code_is_spared(G_GNUC_UNUSED void **state) {
    static const char *const paths[] = {"in/Len Quarx/a.py", "in/b/a.py", "in/c/a.py", "in/d/a.py",
                                        "in/e/a.py"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(paths); i++)
        put_work(paths[i], "", i,
                 i == 1 ? "print(len(heapq))  # created by heapq\n" : "print(len(x))\n");
    run(0, CHECK " --format dolos-files");
    assert_contains(out, "print(len(heapq))");
}

static void masks_make_no_evidence(G_GNUC_UNUSED void **state) {
    put_work("in/Quarx/a.py", "", 0, "# this part is from Quarx alone\nprint(1)\n");
    put_work("in/Vantz/a.py", "", 0, "# this part is from Vantz alone\nprint(1)\n");
    run(0, CHECK " --format side-by-side");
    assert_contains(out, "from _____ alone");
    assert_lacks(out, "Both have the comment");
}

static void a_person_has_one_stand_in_however_the_work_is_packed(G_GNUC_UNUSED void **state) {
    put_work("one/week1/quarx.py", "", 0, "");
    put_work("one/week1/vantz.py", "", 0, "");
    put_work("two/week2/quarx/a.py", "", 1, "");
    put_work("two/week2/vantz/a.py", "", 1, "");
    run(0, "akin check --assignments one two --anonymise --format tsv | cut -f1,2 | uniq");
    assert_string_equal(out, "student-001\tstudent-002\n");
    put_text("pairs.tsv", "quarx.py\tvantz.py\n");
    assert_error("akin check one --anonymise --pairs pairs.tsv", "takes the stand-ins");
}

static const struct CMUnitTest tests[] = {
    scratch_test(no_output_names_anyone),
    scratch_test(a_flat_download_keeps_no_id),
    scratch_test(scores_are_those_of_a_run_with_names),
    scratch_test(stand_ins_outlast_late_work_and_a_spreadsheet),
    scratch_test(the_order_of_stand_ins_is_not_that_of_the_names),
    scratch_test(a_file_that_is_no_key_is_left_alone),
    scratch_test(names_are_found_however_they_are_written),
    scratch_test(code_is_spared),
    scratch_test(masks_make_no_evidence),
    scratch_test(a_person_has_one_stand_in_however_the_work_is_packed),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
