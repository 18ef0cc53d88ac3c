/* One student's file neither stops nor hides the check of a class, nor lifts them out unnoticed. */
#include "reading.h"
#include "shell.h"

#include <unistd.h>

#define CHECK "akin check submissions --base starter "

static GString *repeated(const char *before, const char *piece, size_t length, int count) {
    GString *text = g_string_new(before);
    while (count--) g_string_append_len(text, piece, (gssize)length);
    return text;
}

static void every_verb_names_what_it_refuses(G_GNUC_UNUSED void **state) {
    put_text("submissions/student-01/line.py", "x = ");
    assert_int_equal(truncate("submissions/student-01/line.py", 1 << 30), 0);
    run(0, "cd submissions; mkfifo student-02/pipe.py; ln -s loop.py student-03/loop.py");
    for (const char *const *command = WORDS(
             "akin check submissions --format tsv", "akin clones submissions",
             "akin clones submissions --unit file",
             "akin clones submissions --unit function --top 1",
             "akin moss -o m.html submissions/*/maze.py submissions/student-0[123]",
             "akin index add code.akin submissions", "akin search code.akin --code submissions");
         *command; command++) {
        run(0, *command);
        assert_contains(errors, "line.py: skipped: larger than the limit of 8 MB");
        assert_contains(errors, "pipe.py: skipped: a named pipe");
        assert_contains(errors, "loop.py: skipped: link loop");
    }
}

static void the_gate_for_skipped_files_has_one_rule(G_GNUC_UNUSED void **state) {
    const char *const *commands = WORDS(
        "akin check submissions", "akin clones submissions", "akin clones submissions --unit file",
        "akin clones submissions --unit function --top 1", "akin compare submissions/student-0[12]",
        "akin compare submissions/student-0[12] --unit file");
    run(0, "cd submissions/student-01; echo Notes >README; : >empty.py; mkdir .git vendor");
    for (int is_lost = 0; is_lost < 2; is_lost++) {
        for (const char *const *command = commands; *command; command++) {
            g_autofree char *gated = g_strconcat(*command, " --fail-on skipped", NULL);
            run(is_lost, gated);
        }
        run(0, "ln -sf nowhere submissions/student-01/gone.py");
    }
    run(0, "rm submissions/*/gone.py; echo %PDF-1.4 >submissions/student-01/essay.pdf");
    run(0, CHECK "--fail-on skipped");
    run(1, "rm submissions/student-01/maze.py; " CHECK "--fail-on skipped");
}

static void no_flood_of_notices_hides_a_loss(G_GNUC_UNUSED void **state) {
    run(0, "cd submissions; for i in $(seq 20); do mkfifo student-01/$i.py; "
           "ln -s maze.py student-02/$i.py; done; mkfifo student-14/hidden.py");
    run(0, CHECK);
    assert_contains(out, "Warning: 21 files could not be read");
    assert_contains(out, "student-14/hidden.py: a named pipe");
    run(0, CHECK "--format json | grep hidden.py");
    assert_contains(out, "\"loss\": true");
    run(0, "akin clones submissions --format sarif | grep -o '\"error\"' | wc -l");
    assert_int_equal(g_ascii_strtoll(out, NULL, 10), 21);
}

static void no_tail_lifts_a_copy_out(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *start, *piece;
        size_t length;
    } tails[] = {{"", "(", 1},     {"", ",", 1},
                 {"", "a ", 2},    {"", "x = 1\n", 6},
                 {"# ", "a\0", 2}, {"\"\"\"", "a\0a\0a\0a\0a\0a\0a\0a\0a\0a\0\n\0", 22}};
    for (uint32_t seed = 1; seed <= 8; seed++) {
        g_autofree char *path = g_strdup_printf("c/%u/a.py", seed);
        put_random(path, "", seed);
    }
    g_autofree char *copied = get_text("c/1/a.py");
    for (size_t i = 0; i < G_N_ELEMENTS(tails); i++) {
        g_autofree char *start = g_strconcat(copied, tails[i].start, NULL);
        g_autoptr(GString) text = repeated(start, tails[i].piece, tails[i].length, 20000);
        put_bytes("c/copy/a.py", text->str, text->len);
        run(0, "akin check c --format tsv");
        if (!strstr(out, "c/1\tc/copy\t") && !strstr(errors, "c/copy/a.py: skipped"))
            fail_msg("tail %zu: %s%s", i, out, errors);
    }
}

static void padding_is_pointed_out_or_refused(G_GNUC_UNUSED void **state) {
    run(0, CHECK);
    assert_lacks(out, "usual amount");
    assert_lacks(out, "beside much else");
    g_autofree char *little = random_program(1, 7);
    put_text("submissions/student-14/more.py", little);
    run(0, CHECK);
    assert_contains(errors, "student-14: holds most of another's code beside much else");
    g_autofree char *padding = random_program(1, 100);
    put_text("submissions/student-14/more.py", padding);
    g_autoptr(GString) dense = repeated("", "a;", 2, 600000);
    put_text("c/bob/a.py", dense->str);
    put_text("c/bob/b.py", g_string_append(dense, "b;")->str);
    put_text("c/bob/work.py", CODE);
    put_text("c/ann/work.py", CODE);
    assert_read_with(READ(PATH("c")),
                     "c/bob/a.py c/bob/work.py\n- c/bob/b.py: past the limit of 2,000,000 tokens");
    run(0, CHECK);
    assert_contains(out, "student-14: holds over 5 times the usual amount of code");
    assert_contains(errors, "student-14: holds over 5 times");
}

static void one_submission_among_others_has_less_room(G_GNUC_UNUSED void **state) {
    put_text("c/ann/a.py", CODE);
    put_text("c/bob/a.py", CODE);
    run(0, "cd c/bob; for i in 1 2 3 4 5; do dd of=b$i.py bs=1000000 seek=8 </dev/null; done");
    assert_read_with(READ(PATH("c")), "- c/bob/b5.py: past the limit of 32 MB of code");
    assert_read_with(READ({.path = "c", .is_large = true}), "- c/bob/b5.py: binary file");
    run(0, "rm c/bob/b*");
    struct archive *writer = archive_begin("c/bob/many.tar", NULL);
    for (int i = 0; i < 50010; i++) archive_put(writer, ".x", "", 0);
    archive_end(writer);
    assert_read_with(READ(PATH("c")), "- c/bob: 13 files in it: past the limit of 50,000 entries");
}

static void a_notebook_is_read_whatever_its_outputs_hold(G_GNUC_UNUSED void **state) {
    const char *start =
        "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"x = 1\", \"outputs\": ";
    g_autoptr(GString) deep = repeated(start, "[\"\\\"]\",", 7, 5000);
    g_autoptr(GString) closed = repeated(g_string_append(deep, "0")->str, "]", 1, 5000);
    put_text("deep.ipynb", g_string_append(closed, "}]}")->str);
    g_autoptr(akin_collection) collection = READ(PATH("deep.ipynb"));
    assert_string_equal(only_file(collection)->text, CODE);
    g_autoptr(GString) wide = repeated("{\"cells\": [", "{},", 3, 600000);
    put_text("wide.ipynb", wide->str);
    assert_read_with(READ(PATH("wide.ipynb")), "past the limit of 1,000,000 values");
}

static const struct CMUnitTest tests[] = {
    course_test(every_verb_names_what_it_refuses),
    course_test(the_gate_for_skipped_files_has_one_rule),
    course_test(no_flood_of_notices_hides_a_loss),
    scratch_test(no_tail_lifts_a_copy_out),
    course_test(padding_is_pointed_out_or_refused),
    scratch_test(one_submission_among_others_has_less_room),
    scratch_test(a_notebook_is_read_whatever_its_outputs_hold),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
