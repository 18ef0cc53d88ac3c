/* JSON Lines as input. */
#include "support.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROW(id) "{\"id\": \"" id "\", \"lang\": \"python\", \"code\": \"x = 1\"}"

static char *describe_rows(const char *rows, akin_input_role role) {
    put_text("r.jsonl", rows);
    g_autoptr(akin_collection) collection = READ({.role = role, .path = "r.jsonl"});
    return describe_collection(collection);
}

static void assert_rows(const char *rows, akin_input_role role, const char *expected) {
    g_autofree char *actual = describe_rows(rows, role);
    assert_string_equal(actual, expected);
}

static void rows_serve_in_each_role(G_GNUC_UNUSED void **state) {
    const char *rows = "\uFEFF" ROW("b") "\r\n\r\n" ROW("a");
    assert_rows(rows, AKIN_INPUT_SUBMISSIONS, "a: a\nb: b\n");
    assert_rows(rows, AKIN_INPUT_SUBMISSION, "r.jsonl: a b\n");
    assert_rows(rows, AKIN_INPUT_BASE, "+ a\n+ b\n");
    assert_rows("", AKIN_INPUT_SUBMISSIONS, "- r.jsonl: empty\n");
}

static void code_is_decoded_like_a_file(G_GNUC_UNUSED void **state) {
    put_text("r.jsonl", "{\"id\": 17, \"lang\": \" C++ \", \"code\": \"\\ufeffa\\u0000b\\r\\n\"}");
    g_autoptr(akin_collection) collection = READ({.path = "r.jsonl"});
    const akin_file *file = only_file(collection);
    assert_string_equal(file->path, "17");
    assert_string_equal(file->language->name, "cpp");
    assert_string_equal(file->text, "a b\n");
}

static void a_bad_row_is_named_by_its_line(G_GNUC_UNUSED void **state) {
    g_autofree char *actual =
        describe_rows("{\"id\": \"cut\n"
                      "\n"
                      "[1]\n"
                      "{\"id\": \"a\", \"lang\": \"c\"}\n"
                      "{\"id\": \"b\", \"lang\": \"klingon\", \"code\": \"x\"}\n"
                      "{\"id\": \"c\", \"code\": \"x\"}\n"
                      "{\"id\": \"good.py\", \"code\": \"x\"}\n",
                      AKIN_INPUT_SUBMISSIONS);
    assert_true(g_str_has_prefix(actual, "good.py: good.py\n- r.jsonl:1: not valid JSON"));
    assert_contains(actual, "- r.jsonl:3: the row has no string \"id\"\n"
                            "- r.jsonl:4: the row has no string \"code\"\n"
                            "- r.jsonl:5: unknown language \"klingon\"\n"
                            "- r.jsonl:6: the row has no string \"lang\"\n");
}

static void rows_of_one_id_are_all_kept(G_GNUC_UNUSED void **state) {
    assert_rows(ROW("a") "\n" ROW("a") "\n" ROW("a (r.jsonl:1)") "\n", AKIN_INPUT_SUBMISSIONS,
                "a (r.jsonl:1) (1): a (r.jsonl:1) (1)\n"
                "a (r.jsonl:1) (2): a (r.jsonl:1) (2)\n"
                "a (r.jsonl:2): a (r.jsonl:2)\n");
}

enum { MANY_ROWS = 20000 };

static void put_many_rows(const char *path, const char *compression) {
    struct archive *archive = archive_write_new();
    assert_int_equal(archive_write_add_filter_by_name(archive, compression), ARCHIVE_OK);
    archive_write_set_format_raw(archive);
    assert_int_equal(archive_write_open_filename(archive, path), ARCHIVE_OK);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
    for (int i = 0; i < MANY_ROWS; i++) {
        g_autofree char *row = g_strdup_printf(ROW("%d") "\n", i);
        archive_write_data(archive, row, strlen(row));
    }
    archive_entry_free(entry);
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
}

static void compressed_rows_are_read(G_GNUC_UNUSED void **state) {
    const char *cases[][2] = {{"r.jsonl.gz", "gzip"},
                              {"r.jsonl.bz2", "bzip2"},
                              {"R.JSONL.XZ", "xz"},
                              {"r.jsonl.zst", "zstd"},
                              {"r.jsonl.lz4", "lz4"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_many_rows(cases[i][0], cases[i][1]);
        g_autoptr(akin_collection) collection = READ({.path = cases[i][0]});
        size_t count;
        akin_collection_submissions(collection, &count);
        assert_int_equal(count, MANY_ROWS);
    }
}

static void a_stream_that_is_cut_short_is_reported(G_GNUC_UNUSED void **state) {
    put_many_rows("r.jsonl.gz", "gzip");
    struct stat status;
    assert_int_equal(stat("r.jsonl.gz", &status), 0);
    assert_int_equal(truncate("r.jsonl.gz", status.st_size / 2), 0);
    g_autoptr(akin_collection) collection = READ({.path = "r.jsonl.gz"});
    g_autofree char *actual = describe_collection(collection);
    assert_contains(actual, "\n100: 100\n");
    assert_contains(actual, "- r.jsonl.gz: unreadable after line ");
}

static void a_file_of_the_wrong_kind_gets_one_message(G_GNUC_UNUSED void **state) {
    assert_rows(
        "\uFEFF[\n" ROW("a") ",\n" ROW("b") "\n]\n", AKIN_INPUT_SUBMISSIONS,
        "- r.jsonl: a JSON array, not JSON Lines; `jq -c '.[]'` puts each object on a line\n");
    assert_rows(ROW("a") "\r" ROW("b") "\r", AKIN_INPUT_SUBMISSIONS,
                "- r.jsonl:1: its lines end in CR alone; save it with LF or CRLF\n");
}

static const struct CMUnitTest tests[] = {
    scratch_test(a_file_of_the_wrong_kind_gets_one_message),
    scratch_test(rows_serve_in_each_role),
    scratch_test(code_is_decoded_like_a_file),
    scratch_test(a_bad_row_is_named_by_its_line),
    scratch_test(rows_of_one_id_are_all_kept),
    scratch_test(compressed_rows_are_read),
    scratch_test(a_stream_that_is_cut_short_is_reported),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
