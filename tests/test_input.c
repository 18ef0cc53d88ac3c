/* Which files become which submissions, and why the others do not. */
#include "reading.h"

#include <sys/stat.h>
#include <unistd.h>

static void put_link(const char *path, const char *target) {
    assert_int_equal(symlink(target, path), 0);
}

static void put_sparse(const char *path, off_t size) {
    put_text(path, "");
    assert_int_equal(truncate(path, size), 0);
}

static void each_entry_of_a_folder_is_a_submission(G_GNUC_UNUSED void **state) {
    put_text("c/a.py", CODE);
    put_text("c/b/z.py", CODE);
    put_text("c/b/src/Main.JAVA", "class Main {}");
    put_text("c/b-2/notes.docx", "notes");
    put_text("c/marks.xlsx", "marks");
    put_text("c/blank.py", " \n");
    assert_read_as(READ(PATH("c/")), "c/a.py: c/a.py\n"
                                     "c/b: c/b/src/Main.JAVA c/b/z.py\n"
                                     "c/b-2:\n"
                                     "c/blank.py:\n"
                                     "- c/b-2/notes.docx: unknown language\n"
                                     "- c/blank.py: empty\n"
                                     "- c/marks.xlsx: unknown language\n");
    assert_read_as(READ({.role = AKIN_INPUT_SUBMISSION, .path = "c/b/"}),
                   "c/b: c/b/src/Main.JAVA c/b/z.py\n");
}

static void clutter_is_listed_once_and_never_a_submission(G_GNUC_UNUSED void **state) {
    put_text("c/__MACOSX/a/._a.py", CODE);
    put_text("c/.git/hooks/a.py", CODE);
    put_text("c/a/a.py", CODE);
    put_text("c/a/._a.py", CODE);
    put_text("c/a/node_modules/p/one.js", CODE);
    put_text("c/a/node_modules/p/two.js", CODE);
    assert_read_as(READ(PATH("c")), "c/a: c/a/a.py\n"
                                    "- c/.git: hidden\n"
                                    "- c/__MACOSX: made by a tool\n"
                                    "- c/a/._a.py: hidden\n"
                                    "- c/a/node_modules: made by a tool\n");
    assert_read_as(READ(PATH("c/a/._a.py")), "c/a/._a.py: c/a/._a.py\n");
}

static void links_end_and_each_file_is_read_once(G_GNUC_UNUSED void **state) {
    put_text("c/s/main.py", CODE);
    put_text("elsewhere/lib.py", CODE);
    put_link("c/s/alias.py", "main.py");
    put_link("c/s/broken.py", "nowhere");
    put_link("c/s/lib", "../../elsewhere");
    put_link("c/s/lib2", "../../elsewhere");
    put_link("c/s/self.py", "self.py");
    put_link("c/s/up", "..");
    put_link("elsewhere/back", "../c");
    put_link("c/also", "s");
    assert_read_as(READ(PATH("c")), "c/s: c/s/lib/lib.py c/s/main.py\n"
                                    "- c/also: the same as c/s\n"
                                    "- c/s/alias.py: the same as c/s/main.py\n"
                                    "- c/s/broken.py: unreadable: No such file or directory\n"
                                    "- c/s/lib/back: link loop\n"
                                    "- c/s/lib2: the same as c/s/lib\n"
                                    "- c/s/self.py: link loop\n"
                                    "- c/s/up: link loop\n");
}

static void a_file_that_two_submissions_share_is_in_both(G_GNUC_UNUSED void **state) {
    put_text("c/a/main.py", CODE);
    assert_int_equal(mkdir("c/b", 0700), 0);
    put_link("c/b/main.py", "../a/main.py");
    assert_int_equal(link("c/a/main.py", "c/hard.py"), 0);
    assert_read_as(READ(PATH("c")), "c/a: c/a/main.py\nc/b: c/b/main.py\nc/hard.py: c/hard.py\n");
}

static void nothing_is_submitted_twice(G_GNUC_UNUSED void **state) {
    put_text("c/a.py", CODE);
    put_text("c/b/b.py", CODE);
    put_text("c/junk", CODE);
    assert_read_as(READ(PATH("c"), PATH("c/a.py"), PATH("c/b/b.py")),
                   "c/a.py: c/a.py\n"
                   "c/b: c/b/b.py\n"
                   "- c/a.py: named twice\n"
                   "- c/b/b.py: already part of c/b\n"
                   "- c/junk: unknown language\n");
}

static void a_pipe_is_skipped_without_waiting(G_GNUC_UNUSED void **state) {
    put_text("c/a/a.py", CODE);
    assert_int_equal(mkfifo("c/a/pipe.py", 0600), 0);
    assert_int_equal(mkfifo("rows.jsonl", 0600), 0);
    assert_read_as(READ(PATH("c"), PATH("rows.jsonl")),
                   "c/a: c/a/a.py\n"
                   "- c/a/pipe.py: a named pipe, socket or device\n"
                   "- rows.jsonl: a named pipe, socket or device\n");
}

static void size_limits_are_reported(G_GNUC_UNUSED void **state) {
    put_sparse("c/huge.py", (8 << 20) + 1);
    for (int i = 10; i <= 42; i++) {
        g_autofree char *path = g_strdup_printf("c/many/%d.py", i);
        put_sparse(path, 8 << 20);
    }
    g_autoptr(akin_collection) collection = READ({.path = "c", .is_large = true});
    g_autofree char *actual = describe_collection(collection);
    assert_contains(actual, "- c/huge.py: larger than the limit of 8 MB for a file\n");
    assert_contains(actual, "- c/many/41.py: binary file\n");
    assert_contains(actual, "- c/many/42.py: past the limit of 256 MB for a submission\n");
}

static void starter_code_among_the_submissions_is_not_one(G_GNUC_UNUSED void **state) {
    put_text("c/a.py", CODE);
    put_text("c/starter/s.py", CODE);
    assert_read_as(READ(PATH("c"), BASE("./c/starter/")), "c/a.py: c/a.py\n+ ./c/starter/s.py\n");
}

static void inputs_that_make_no_sense_are_errors(G_GNUC_UNUSED void **state) {
    put_text("starter/task.docx", "Write a program.");
    assert_refused(PATH("missing"), AKIN_EIO, "missing: No such file");
    assert_refused((akin_input){.path = "starter", .language = "jaav"}, AKIN_EINVAL, "jaav");
    assert_refused(BASE("starter"), AKIN_EINVAL, "starter/task.docx: unknown language");
    assert_refused(BASE("starter/task.docx"), AKIN_EINVAL, "no usable file");
}

static void a_named_language_overrides_the_extension(G_GNUC_UNUSED void **state) {
    put_text("c/answer.txt", CODE);
    g_autoptr(akin_collection) collection = READ({.path = "c", .language = "Python"});
    assert_string_equal(only_file(collection)->language->name, "python");
}

static void texts_of_one_name_are_both_kept(G_GNUC_UNUSED void **state) {
    assert_read_as(READ(TEXT_INPUT("a.py", "y = 2"), TEXT_INPUT("a.py", CODE)),
                   "a.py (text 1): a.py (text 1)\na.py (text 2): a.py (text 2)\n");
}

static void the_order_of_inputs_changes_nothing(G_GNUC_UNUSED void **state) {
    put_text("c/a.py", CODE);
    put_text("c/b/b.py", CODE);
    put_text("c/base/s.py", CODE);
    put_text("one.jsonl", "{\"id\": \"c/a.py\", \"code\": \"x\"}\n");
    put_text("two.jsonl", "{\"id\": \"c/a.py\", \"code\": \"y\"}\n");
    put_link("link.py", "c/a.py");
    akin_input inputs[] = {PATH("c"),         PATH("./c"),       PATH("c/b"),
                           PATH("link.py"),   BASE("c/base"),    BASE("c/base/s.py"),
                           PATH("one.jsonl"), PATH("two.jsonl"), TEXT_INPUT("c/a.py", "z")};
    g_autoptr(akin_collection) first = read_inputs(inputs, G_N_ELEMENTS(inputs));
    g_autofree char *expected = describe_collection(first);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        int other = g_rand_int_range(random, 1, G_N_ELEMENTS(inputs));
        akin_input moved = inputs[0];
        inputs[0] = inputs[other];
        inputs[other] = moved;
        assert_read_as(read_inputs(inputs, G_N_ELEMENTS(inputs)), expected);
    }
}

static void installed_packages_are_made_by_a_tool(G_GNUC_UNUSED void **state) {
    put_text("c/a/a.py", CODE);
    put_text("c/a/env/pyvenv.cfg", "home = /usr/bin\n");
    put_text("c/a/env/bin/activate_this.py", CODE);
    put_text("c/a/lib/site-packages/six.py", CODE);
    assert_read_as(READ(PATH("c")), "c/a: c/a/a.py\n"
                                    "- c/a/env: made by a tool\n"
                                    "- c/a/lib/site-packages: made by a tool\n");
}

static void as_files_each_is_a_submission_once(G_GNUC_UNUSED void **state) {
    put_text("c/a.py", CODE);
    put_text("c/deep/er/b.py", CODE);
    put_text("elsewhere/x.py", CODE);
    put_link("c/link", "../elsewhere");
    assert_read_as(
        READ({.role = AKIN_INPUT_FILES, .path = "c/link"}, {.role = AKIN_INPUT_FILES, .path = "c"}),
        "c/a.py: c/a.py\n"
        "c/deep/er/b.py: c/deep/er/b.py\n"
        "c/link/x.py: c/link/x.py\n"
        "- c/link/x.py: named twice\n");
}

static void inputs_may_form_one_submission(G_GNUC_UNUSED void **state) {
    put_text("a/x.py", CODE);
    akin_input text = TEXT_INPUT("a/y.py", CODE);
    text.role = AKIN_INPUT_SUBMISSION;
    text.submission = "ann";
    assert_read_as(
        READ(text, {.role = AKIN_INPUT_SUBMISSION, .path = "a/x.py", .submission = "ann"}),
        "ann: a/x.py a/y.py\n");
}

static void a_hash_is_of_the_bytes_as_handed_in(G_GNUC_UNUSED void **state) {
    put_text("a.py", "x = 1\r\n");
    g_autoptr(akin_collection) collection = READ({.path = "a.py", .hashes = true});
    g_autofree char *expected = g_compute_checksum_for_string(G_CHECKSUM_SHA256, "x = 1\r\n", -1);
    assert_string_equal(only_file(collection)->sha256, expected);
}

static void an_encoding_overrides_only_the_guess(G_GNUC_UNUSED void **state) {
    put_text("legacy.py", "\xE4 = 1\n");
    put_text("utf8.py", "д = 1\n");
    for (const char *const *path = WORDS("legacy.py", "utf8.py"); *path; path++) {
        g_autoptr(akin_collection) collection = READ({.path = *path, .encoding = "windows-1251"});
        assert_string_equal(only_file(collection)->text, "д = 1\n");
    }
    assert_refused((akin_input){.path = "utf8.py", .encoding = "latin-0x"}, AKIN_EINVAL,
                   "latin-0x");
}

static void a_hidden_link_does_not_stand_for_its_target(G_GNUC_UNUSED void **state) {
    put_text("c/a/src/deep/m.py", CODE);
    put_link("c/a/.alias", "src");
    put_link("c/a/notes", "src/deep/m.py");
    assert_read_with(READ({.role = AKIN_INPUT_SUBMISSION, .path = "c/a"}),
                     "c/a: c/a/src/deep/m.py\n");
}

static const struct CMUnitTest tests[] = {
    scratch_test(inputs_may_form_one_submission),
    scratch_test(a_hash_is_of_the_bytes_as_handed_in),
    scratch_test(an_encoding_overrides_only_the_guess),
    scratch_test(a_hidden_link_does_not_stand_for_its_target),
    scratch_test(installed_packages_are_made_by_a_tool),
    scratch_test(as_files_each_is_a_submission_once),
    scratch_test(each_entry_of_a_folder_is_a_submission),
    scratch_test(clutter_is_listed_once_and_never_a_submission),
    scratch_test(links_end_and_each_file_is_read_once),
    scratch_test(a_file_that_two_submissions_share_is_in_both),
    scratch_test(nothing_is_submitted_twice),
    scratch_test(a_pipe_is_skipped_without_waiting),
    scratch_test(size_limits_are_reported),
    scratch_test(starter_code_among_the_submissions_is_not_one),
    scratch_test(inputs_that_make_no_sense_are_errors),
    scratch_test(a_named_language_overrides_the_extension),
    scratch_test(texts_of_one_name_are_both_kept),
    scratch_test(the_order_of_inputs_changes_nothing),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
