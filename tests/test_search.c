/* Asking an index. */
#include "compare/meaning/embed.h"
#include "compare/search/derived.h"
#include "shell.h"

#include <math.h>

static int enter_with_index(void **state) {
    int status = scratch_enter(state);
    put_text("src/Text.java", "class Text {\n"
                              "    /**\n     * Reverses a string. It is copied.\n     */\n"
                              "    String flip(String s) {\n"
                              "        return new StringBuilder(s).reverse().toString();\n    }\n"
                              "    int twice(int n) { return 2 * n; }\n}\n");
    run(0, "akin index add i src " AKIN_TESTS_DIR "/index/snippets.jsonl");
    return status;
}

#define index_test(test) cmocka_unit_test_setup_teardown(test, enter_with_index, scratch_leave)

static void sentences_find_code(void **state) {
    (void)state;
    put_text("q", "\uFEFFhow to read files\r\n\r\nreversing strings\r\n");
    run(0, "akin search i --queries q --top 1 --format tsv | cut -f 1,2");
    assert_string_equal(out, "1\tlines\n3\tsrc/Text.java:5-7\n");
    run(0, "akin search i --text 'join with commas' --top 1");
    assert_contains(out, "Join strings \\x1B[31m with commas");
    assert_same_output("akin search i --text 'read\u00A0lines' --format tsv",
                       "akin search i --text 'read lines' --format tsv");
    put_text("more/f.go", "func f(a, b int) int { return a % b }\n");
    put_text("more/f.c", "int f(int a, int b) { return a % b; }\n");
    run(0, "akin index add i more && chmod 444 i");
    run(0, "akin search i --text 'return int in Go' --top 1 && test ! -e i-wal");
    assert_contains(out, "f.go");
    run(0, "akin search i --text 'return int in C' --top 1");
    assert_contains(out, "f.c:");
    assert_error("akin search i --queries /dev/null", "no sentence");
    assert_error("akin search i", "one of --text");
    assert_error("akin search i --text a --lang klingon", "unknown language");
    assert_error("chmod 644 i && akin search i --text a -o i", "overwrite");
}

static void snippets_find_copies_and_translations(void **state) {
    (void)state;
    put_text("a.py", "def f(p,q):\n  # Euclid\n  while q:\n    p,q=q,p%q\n\n  return p\n");
    run(0, "akin search i --code a.py --top 1 --format tsv");
    assert_contains(out, "a.py\tgcd\t0.9");
    run(0, "akin search i --code a.py --lang java --format tsv");
    assert_true(g_str_has_prefix(out, "a.py\tgcd-java\t"));
    assert_lacks(out, "\tgcd\t");
}

static void a_variable_may_be_spelled_as_a_member(void **state) {
    (void)state;
    put_text("old.py", "path = os.path.join(a, 'b')\n...\npath.strip()\n");
    put_text("new.py", "zz = os.path.join(q, 'c')\n...\nzz.strip()\n");
    run(0, "akin index add i old.py && akin search i --code new.py --top 1 --format tsv");
    assert_contains(out, "old.py:1-3\t0.9");
}

static void code_is_described_or_not(void **state) {
    (void)state;
    put_text("a.py", "def g(m, n):\n    while n:\n        m, n = n, m % n\n    return m\n");
    run(0, "akin describe a.py --index i --format tsv");
    assert_string_equal(out, "a.py\tGreatest common divisor\tmath python\tgcd\n");
    run(0, "akin describe src/Text.java --index i");
    assert_contains(out, "src/Text.java:5-7\n  Reverses a string.\n");
    assert_contains(out, "src/Text.java:8-8\n  No described entry");
    run(0,
        "sed '8s/^/\\n\\n/' src/Text.java > T.java && akin describe T.java --index i --format tsv");
    assert_true(g_str_has_prefix(out, "T.java:5-7"));
}

static void an_unpacked_dump_is_read(void **state) {
    (void)state;
    run(0, "mkdir example.com && cp " AKIN_TESTS_DIR "/index/Posts.xml example.com");
    run(0, "akin index add i example.com && akin search i --text 'larger of two' --top 1");
    assert_contains(out, "Link: https://example.com/questions/1#");
    assert_error("akin index add i - < /dev/null", "it is empty");
}

static void entries_are_found_in_every_block(void **state) {
    (void)state;
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < BLOCK_ENTRIES + 10; i++)
        g_string_append_printf(rows, "{\"id\": %d, \"lang\": \"lua\", \"code\": \"w%d\"}\n", i, i);
    put_text("many.jsonl", rows->str);
    run(0, "akin index add i many.jsonl && akin index remove i 0 9998");
    put_text("q", "w1000\nw9999\nw9998\n");
    run(0, "akin search i --queries q --top 1 --format tsv | cut -f 2");
    assert_true(g_str_has_prefix(out, "1000\n9999\n"));
    assert_lacks(out, "9998");
}

static void compact_vectors_keep_their_cosines(void **state) {
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(8);
    for (int round = 0; round < 200; round++) {
        float a[VECTOR_WIDTH] = {0}, b[VECTOR_WIDTH] = {0}, cosine = 0;
        for (int i = 0; i < 10 + round; i++) {
            int at = g_rand_int_range(dice, 0, VECTOR_WIDTH);
            a[at] = (float)g_rand_double_range(dice, -1, 1);
            b[g_rand_boolean(dice) ? at : at / 2] = a[at];
        }
        make_unit(a, VECTOR_WIDTH);
        make_unit(b, VECTOR_WIDTH);
        for (size_t i = 0; i < VECTOR_WIDTH; i++) cosine += a[i] * b[i];
        spread(a);
        spread(b);
        probe p;
        uint64_t signs[SIGN_WORDS];
        uint8_t nibbles[NIBBLE_BYTES];
        probe_init(&p, a);
        take_signs(signs, b);
        take_nibbles(nibbles, b);
        assert_true(fabsf(fine_cosine(&p, nibbles) - cosine) < 0.02F);
        assert_true(fabsf(rough_cosine(&p, signs) - cosine) < 0.16F);
    }
}

static const struct CMUnitTest tests[] = {
    index_test(sentences_find_code),
    index_test(snippets_find_copies_and_translations),
    index_test(a_variable_may_be_spelled_as_a_member),
    index_test(code_is_described_or_not),
    index_test(an_unpacked_dump_is_read),
    index_test(entries_are_found_in_every_block),
    cmocka_unit_test(compact_vectors_keep_their_cosines),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
