/* `--format groups`: nothing may be dropped unless what it is like is kept. */
#include "clones_support.h"

#include <stdlib.h>

enum { CHAIN = 24, STRANGERS = 30, FUNCTIONS = 8 };

/* Each holds a run of functions, and the runs overlap. */
static char *run_of_functions(uint32_t first, uint32_t count) {
    GString *code = g_string_new(NULL);
    for (uint32_t i = first; i < first + count; i++) {
        g_autofree char *function = random_program(i, 1);
        g_string_append(code, function);
    }
    return g_string_free(code, FALSE);
}

static void put_run(const char *folder, uint32_t number, uint32_t first, uint32_t count) {
    g_autofree char *path = g_strdup_printf("%s/%02u.py", folder, number);
    g_autofree char *code = run_of_functions(first, count);
    put_text(path, code);
}

static bool is_flagged(const char *pairs, const char *a, const char *b) {
    g_autofree char *row =
        strcmp(a, b) < 0 ? g_strdup_printf("%s\t%s\t", a, b) : g_strdup_printf("%s\t%s\t", b, a);
    return strstr(pairs, row);
}

static void assert_sound(const char *groups, const char *pairs) {
    g_auto(GStrv) rows = g_strsplit(groups, "\n", 0), flagged = g_strsplit(pairs, "\n", 0);
    g_autoptr(GHashTable) dropped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    for (char **row = rows; **row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", 0);
        if (g_str_equal(cells[1], "keep"))
            g_ptr_array_add(kept, g_strdup(cells[0]));
        else
            assert_true(is_flagged(pairs, cells[0], cells[2]) &&
                        g_hash_table_add(dropped, g_strdup(cells[0])));
        assert_string_equal(cells[2], kept->pdata[kept->len - 1]);
    }
    assert_true(kept->len > 1);
    for (guint i = 0; i < kept->len; i++)
        assert_false(g_hash_table_contains(dropped, kept->pdata[i]));
    for (char **pair = flagged; **pair; pair++) {
        g_auto(GStrv) cells = g_strsplit(*pair, "\t", 0);
        assert_true(g_hash_table_contains(dropped, cells[0]) ||
                    g_hash_table_contains(dropped, cells[1]));
    }
}

static void a_chain_keeps_enough_of_its_members(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 1; seed <= 3; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        for (uint32_t i = 0; i < CHAIN; i++)
            put_run("c", i, i + g_rand_int_range(chance, 0, 2), FUNCTIONS);
        for (uint32_t i = CHAIN; i < CHAIN + STRANGERS; i++) put_run("c", i, 100 * i, FUNCTIONS);
        run(0, "akin check c --threshold 0.5 --format tsv");
        g_autofree char *pairs = g_strdup(out);
        run(0, "akin check c --threshold 0.5 --format groups");
        g_autofree char *groups = g_strdup(out);
        assert_sound(groups, pairs);
        run(0, "akin check $(ls -r c/*) --threshold 0.5 --format groups --top 1 -j 1");
        assert_string_equal(out, groups);
    }
}

static void the_longest_is_kept_and_so_are_references_and_partners(G_GNUC_UNUSED void **state) {
    for (uint32_t i = 0; i < 3; i++) put_run("c", i, 0, FUNCTIONS);
    put_run("c", 3, 0, FUNCTIONS + 1);
    for (uint32_t i = 10; i < 10 + STRANGERS; i++) put_run("c", i, 100 * i, FUNCTIONS);
    run(0, "akin check c --format groups | cut -f 1-3");
    assert_string_equal(out, "c/03.py\tkeep\tc/03.py\nc/00.py\tdrop\tc/03.py\n"
                             "c/01.py\tdrop\tc/03.py\nc/02.py\tdrop\tc/03.py\n");
    run(0, "rm c/03.py; echo 00.py,01.py >t.csv; akin check c --teams t.csv --format groups");
    assert_string_equal(out, "c/01.py\tkeep\tc/01.py\t1.000000\n"
                             "c/02.py\tdrop\tc/01.py\t1.000000\n");
    run(0, "mkdir r; mv c/01.py c/02.py r; akin check c --against r --format groups | cut -f 1,2");
    assert_string_equal(out, "r/01.py\tkeep\nc/00.py\tdrop\n");
}

static void many_equals_make_one_group(G_GNUC_UNUSED void **state) {
    g_autofree char *code = random_program(1, 3);
    g_autoptr(json_t) text = json_string(code);
    g_autofree char *quoted = json_dumps(text, JSON_ENCODE_ANY);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 1500; i--;)
        g_string_append_printf(rows, "{\"id\": \"%04d.py\", \"code\": %s}\n", i, quoted);
    put_text("r.jsonl", rows->str);
    const char *const verbs[] = {"check", "clones --unit file", "clones"};
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        g_autofree char *command = g_strdup_printf(
            "akin %s r.jsonl --format groups | cut -f 2,3 | uniq -c | xargs", verbs[i]);
        run(0, command);
        assert_string_equal(out, "1 keep 0000.py 1499 drop 0000.py\n");
    }
}

static void no_line_is_dropped_twice_or_both_kept_and_dropped(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; (echo 'def other(lines, rate):'; sed '1d; $d' a.py; sed 1d b.py; "
           "sed 1d c.py) >0.py; rm b.py c.py; akin clones . --format tsv");
    assert_contains(out, "./0.py:2-12\t./a.py:2-12\t");
    run(0, "akin clones . --format groups | cut -f 1-3");
    assert_string_equal(out, "./a.py\tkeep\t./a.py\n./d.py\tdrop\t./a.py\n");
    run(0, "mv 0.py z.py; akin clones . --format groups | cut -f 1,2");
    assert_string_equal(out, "./a.py\tkeep\n./d.py\tdrop\n./a.py:2-12\tkeep\n./z.py:2-12\tdrop\n");
}

static const struct CMUnitTest tests[] = {
    scratch_test(a_chain_keeps_enough_of_its_members),
    scratch_test(the_longest_is_kept_and_so_are_references_and_partners),
    scratch_test(many_equals_make_one_group),
    project_test(no_line_is_dropped_twice_or_both_kept_and_dropped),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
