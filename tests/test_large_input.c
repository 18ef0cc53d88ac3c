/* Reading in stages: in chunks, on disk and in a team. */
#include "shards/stage.h"
#include "team.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 3000, FOLDERS = 1100, MEGABYTE = 1 << 20 };

#define ROW(id, rest) "{\"id\": \"" id "\", \"lang\": \"python\", \"code\": \"x = 1\"" rest "}\n"

static const char *or_none(const char *text) { return text ? text : "none"; }

/* `context` is a list of inputs that ends with one that has no path. */
static akin_collection *read_all(const akin_options *options, void *context, akin_error *err) {
    const akin_input *inputs = context;
    size_t count = 0;
    while (inputs[count].path) count++;
    akin_collection *collection;
    akin_collection_read(&collection, inputs, count, options, err);
    return collection;
}

static char *read_and_tell(const akin_options *options, unsigned rank, void *context) {
    akin_error err;
    g_autoptr(akin_collection) collection = read_all(options, context, &err);
    akin_work_leave(options->work);
    if (rank || !collection) return g_strdup(collection ? "" : err.message);
    GString *out = g_string_new(NULL);
    size_t count;
    const akin_submission *s = akin_collection_submissions(collection, &count);
    for (; count--; s++) {
        g_string_append_printf(out, "%s, %s\n", or_none(s->description), or_none(s->problem));
        for (const akin_file *f = s->files; f < s->files + s->file_count; f++)
            g_string_append_printf(out, "%s %s %zu %u %s\n", f->language->name, or_none(f->sha256),
                                   f->length, akin_file_cell(f, 1).cell, f->text);
    }
    g_autofree char *names = describe_collection(collection);
    return g_string_free(g_string_append(out, names), FALSE);
}

static char *read_in_all_ways(akin_input *inputs) {
    char *plain = read_and_tell(&(akin_options){0}, 0, inputs);
    for (unsigned size = 1; size <= 3; size++) {
        akin_work_tally tally;
        size_t memory = size == 1 ? 110 * MEGABYTE : 0;
        g_autofree char *shared = run_in_team(read_and_tell, inputs, size, memory, true, &tally);
        assert_true(g_str_equal(shared, plain));
        assert_true(tally.made > 3 && (size == 1 || tally.bytes_written > 0));
    }
    return plain;
}

static void rows_keep_their_lines_across_chunks(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int line = 1; line <= ROWS; line++)
        if (line % 1000 == 0)
            g_string_append(rows, line == 2000 ? "\r\n" : "{\"id\": 1\n");
        else
            g_string_append_printf(rows,
                                   "{\"id\": \"%d.py\", \"title\": \"row %d\", \"problem\": %d, "
                                   "\"code\": \"%*s\\r\\ny = %d\"}\r\n",
                                   line * 7 % 2903, line, line % 5, line % 900, "x", line);
    put_bytes("r.jsonl", rows->str, rows->len - 1);
    g_autofree char *told =
        read_in_all_ways((akin_input[]){{.path = "r.jsonl", .hashes = true}, {0}});
    assert_contains(told, "row 2999, 4\npython ");
    assert_contains(told, "x\ny = 2999\n");
    assert_contains(told, "\n7.py (r.jsonl:2904): ");
    assert_contains(told, "\n- r.jsonl:1000: not valid JSON");
    assert_contains(told, "\n- r.jsonl:3000: not valid JSON");
    assert_lacks(told, "r.jsonl:2000");
}

static void folders_and_archives_are_read_alike_in_a_team(G_GNUC_UNUSED void **state) {
    for (int i = 0; i < FOLDERS; i++) {
        g_autofree char *path = g_strdup_printf("c/s%d/main.py", i);
        g_autofree char *code = random_program(i, 1);
        put_text(path, code);
    }
    g_autofree char *hidden = random_program(5000, 2);
    put_text("c/hider/vendor/a.py", hidden);
    put_text("c/s1/renamed", "#!/usr/bin/env python\nprint(1)\n");
    put_text("c/s2/made.py", "# @generated\nx = 1\n");
    put_text("c/s3/empty.py", " \n");
    put_text("c/s4/n.ipynb", "{\"cells\": [{}, {\"cell_type\": \"code\", \"source\": \"z = 2\"}]}");
    // NOLINTNEXTLINE(cert-env33-c)
    assert_int_equal(system("cd c && for s in s5 s6 s7; do tar czf $s.tgz $s && rm -r $s; done && "
                            "tar czf ../past.tgz s10?"),
                     0);
    g_autofree char *told = read_in_all_ways(
        (akin_input[]){{.path = "c"}, {AKIN_INPUT_REFERENCE, .path = "past.tgz"}, {0}});
    assert_contains(told, "\nc/hider: c/hider/vendor/a.py\n");
    assert_contains(told, "\nc/s1: c/s1/main.py c/s1/renamed\n");
    assert_contains(told, "\n- c/s2/made.py: generated\n- c/s3/empty.py: empty\n");
    assert_contains(told, "python none 6 2 z = 2\n");
    assert_contains(told, "\nc/s6.tgz: c/s6.tgz/s6/main.py\n");
    assert_contains(told, "\npast.tgz/s109: past.tgz/s109/main.py\n");
}

static void a_row_past_a_limit_is_named_and_the_rest_is_read(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) rows = g_string_new(ROW("a", "") "{\"id\": \"long\", \"code\": \"");
    g_autofree char *filling = g_strnfill(MEGABYTE, 'x');
    for (int i = 0; i < 66; i++) g_string_append(rows, filling);
    g_string_append(rows, "\"}\n{\"id\": \"many.py\", \"code\": \"x\", \"n\": [");
    for (int i = 0; i < 1000000; i++) g_string_append(rows, "0,");
    g_string_append(rows, "0]}\n" ROW("b", ""));
    put_bytes("r.jsonl", rows->str, rows->len);
    g_autoptr(akin_collection) collection = READ({.path = "r.jsonl"});
    g_autofree char *told = describe_collection(collection);
    assert_string_equal(told, "a: a\nb: b\n- r.jsonl:2: past the limit of 64 MB for a row\n"
                              "- r.jsonl:3: past the limit of 1,000,000 values for a row\n");
    assert_int_equal(akin_collection_losses(collection), 2);
}

static void too_many_rows_for_the_memory_are_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 20000; i++) g_string_append_printf(rows, ROW("%d", ""), i);
    put_text("r.jsonl", rows->str);
    g_autofree char *told = run_in_team(read_and_tell, (akin_input[]){{.path = "r.jsonl"}, {0}}, 2,
                                        78 * MEGABYTE, true, NULL);
    assert_contains(told, "78 MB of memory is too little");
}

static void do_nothing(G_GNUC_UNUSED void *context, G_GNUC_UNUSED void *scratch,
                       G_GNUC_UNUSED size_t index, G_GNUC_UNUSED shard *out) {}

static char *read_and_go_on(const akin_options *options, G_GNUC_UNUSED unsigned rank,
                            void *context) {
    g_autoptr(akin_collection) collection = read_all(options, context, NULL);
    stage_free(stage_run(&(stage_plan){.count = 1, .each = do_nothing}, options));
    return g_strdup(collection ? "read" : "failed");
}

static bool resumes(akin_input *inputs, unsigned size) {
    akin_work_tally tally;
    g_autofree char *told = run_in_team(read_and_go_on, inputs, size, 0, false, &tally);
    assert_string_equal(told, "read");
    return tally.resumed;
}

static void later_stages_depend_on_the_collection_alone(G_GNUC_UNUSED void **state) {
    put_text("c/a.py", "a = 1\n");
    put_text("c/b.py", "b = 1\n");
    put_text("base.py", "c = 1\n");
    put_text("teams.csv", "a, b\n");
    put_text("r.jsonl", ROW("r", "") ROW("s", ""));
    akin_input inputs[] = {{.path = "c"},
                           {.path = "r.jsonl"},
                           {AKIN_INPUT_BASE, .path = "base.py"},
                           {AKIN_INPUT_TEAMS, .path = "teams.csv"},
                           {0}};
    assert_false(resumes(inputs, 1));
    assert_true(resumes((akin_input[]){inputs[3], inputs[2], inputs[1], inputs[0], {0}}, 3));
    const struct {
        const char *path, *text;
        bool matters;
    } changes[] = {
        {"c/notes.txt", "Marked on Friday.\n", false},
        {"c/a.py", "a = 1\r\n", false},
        {"teams.csv", "b; a\n", false},
        {"r.jsonl", "\n" ROW("s", ", \"stars\": 5") "oops\n" ROW("r", ""), false},
        {"c/a.py", "a = 2\n", true},
        {"base.py", "c = 2\n", true},
        {"teams.csv", "a, r\n", true},
        {"r.jsonl", ROW("r", "") ROW("t", ""), true},
        {"r.jsonl", ROW("r", "") ROW("t", ", \"title\": \"sums\""), true},
        {"r.jsonl", ROW("r", "") ROW("t", ", \"problem\": 1"), true},
        {"r.jsonl", ROW("r", "") ROW("t", ", \"lang\": \"ruby\""), true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        put_text(changes[i].path, changes[i].text);
        if (resumes(inputs, 1 + i % 2) == changes[i].matters) fail_msg("change %zu", i);
    }
    inputs[0].hashes = true;
    assert_true(resumes(inputs, 1));
    inputs[1].role = AKIN_INPUT_REFERENCE;
    assert_false(resumes(inputs, 1));
}

static char *read_own_copy(const akin_options *options, unsigned rank, void *paths) {
    g_free(read_and_go_on(options, rank, (akin_input[]){{.path = ((char **)paths)[rank]}, {0}}));
    akin_error err;
    return g_strdup(work_status(options, &err) ? err.message : "whole");
}

/* The second of two chunks is cut, and only its own rank can tell. */
static void rows_that_one_rank_cannot_read_fail_the_team(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; rows->len < 240 << 10; i++) g_string_append_printf(rows, ROW("%d", ""), i);
    put_text("r.jsonl", rows->str);
    // NOLINTNEXTLINE(cert-env33-c)
    assert_int_equal(system("gzip r.jsonl && head -c -500 r.jsonl.gz >cut.jsonl.gz"), 0);
    g_autofree char *alike =
        run_in_team(read_own_copy, (char *[]){"cut.jsonl.gz", "cut.jsonl.gz"}, 2, 0, true, NULL);
    assert_string_equal(alike, "whole");
    g_autofree char *told =
        run_in_team(read_own_copy, (char *[]){"r.jsonl.gz", "cut.jsonl.gz"}, 2, 0, true, NULL);
    assert_contains(told, "the same inputs");
}

static const struct CMUnitTest tests[] = {
    scratch_test(rows_keep_their_lines_across_chunks),
    scratch_test(folders_and_archives_are_read_alike_in_a_team),
    scratch_test(a_row_past_a_limit_is_named_and_the_rest_is_read),
    scratch_test(too_many_rows_for_the_memory_are_refused),
    scratch_test(later_stages_depend_on_the_collection_alone),
    scratch_test(rows_that_one_rank_cannot_read_fail_the_team),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
