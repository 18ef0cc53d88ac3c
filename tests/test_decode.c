/* From the bytes of a file to its text. */
#include "support.h"

#include "input/decode.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_decodes(const char *bytes, size_t length, const char *expected) {
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    assert_null(decode_text(text));
    assert_string_equal(text->str, expected);
    assert_int_equal(text->len, strlen(expected));
}

static void assert_rejected(const char *bytes, size_t length, const char *expected) {
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    const char *reason = decode_text(text);
    assert_non_null(reason);
    assert_string_equal(reason, expected);
}

static void assert_round_trip(const char *mark, const char *text, const char *encoding) {
    g_autofree char *marked = g_strconcat(mark, text, NULL);
    size_t length;
    g_autofree char *bytes = g_convert(marked, -1, encoding, "UTF-8", NULL, &length, NULL);
    assert_non_null(bytes);
    assert_decodes(bytes, length, text);
}

static void utf8_stays_utf8(G_GNUC_UNUSED void **state) {
    assert_decodes(BYTES("x = 1 # 中\n"), "x = 1 # 中\n");
    assert_decodes(BYTES("\uFEFFx = \uFEFF1 # ，\n"), "x = 1 # ，\n");
}

static void every_line_end_becomes_lf(G_GNUC_UNUSED void **state) {
    assert_decodes(BYTES("a\r\nb\rc\n\r\nd\r"), "a\nb\nc\n\nd\n");
}

static void wide_encodings_are_read(G_GNUC_UNUSED void **state) {
    const char *text = "größe = '😀'\nprint(größe)\n";
    const char *encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    for (size_t i = 0; i < 4; i++) assert_round_trip("\uFEFF", text, encodings[i]);
    for (size_t i = 0; i < 2; i++) assert_round_trip("", text, encodings[i]);
}

static void legacy_encodings_are_read(G_GNUC_UNUSED void **state) {
    assert_round_trip("", "# Die Größe der Fläche wird für jede Übung geprüft.\ngröße = 1\n",
                      "WINDOWS-1252");
    assert_round_trip("", "# Эта программа вычисляет сумму двух чисел и выводит её.\nx = 1\n",
                      "WINDOWS-1251");
    assert_round_trip("", "# このプログラムは二つの数の合計を計算して表示します。\nx = 1\n",
                      "SHIFT_JIS");
}

static void damage_stays_local(G_GNUC_UNUSED void **state) {
    assert_decodes(BYTES("x =\0001\n"), "x = 1\n");
    assert_decodes(BYTES("größe = 1 # \xFF\n"), "größe = 1 # \uFFFD\n");
    assert_decodes(BYTES("\xFF\xFEx\0\0\xD8y\0\n"), "x\uFFFDy\uFFFD");
}

static void padding_does_not_make_source_binary(G_GNUC_UNUSED void **state) {
    g_autofree char *program = random_program(1, 3);
    g_autoptr(GString) text = g_string_new(program);
    for (int i = 0; i < 10000; i++) g_string_append_c(text, (char)(i % 2));
    g_string_insert_c(text, (gssize)strlen(program), '#');
    assert_null(decode_text(text));
    assert_true(g_str_has_prefix(text->str, program));
}

static void what_is_not_source_is_named(G_GNUC_UNUSED void **state) {
    assert_rejected(BYTES(""), "empty");
    assert_rejected(BYTES("\uFEFF \r\n\t"), "empty");
    assert_rejected(BYTES("%PDF-1.7\n1 0 obj\n"), "binary file");
    g_autofree char *program = NULL;
    size_t length;
    assert_true(g_file_get_contents(AKIN_PROGRAM, &program, &length, NULL));
    assert_rejected(program, MIN(length, 1 << 16), "binary file");
}

static void any_bytes_give_clean_text_or_a_reason(G_GNUC_UNUSED void **state) {
    static const char *const pieces[] = {"x = 1",    "\n",   "\r",   "é",    "\uFEFF",   "\xFF\xFE",
                                         "\xFE\xFF", "\xEF", "\xBB", "\xBF", "\xE4\xB8", ""};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 0, 20); n--;) {
            const char *piece = pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))];
            g_string_append_len(text, piece, (gssize)MAX(strlen(piece), 1));
        }
        if (decode_text(text)) continue;
        accepted++;
        assert_true(g_utf8_validate_len(text->str, text->len, NULL));
        assert_lacks(text->str, "\r");
        assert_lacks(text->str, "\uFEFF");
    }
    assert_true(accepted > 2000);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(utf8_stays_utf8),
    cmocka_unit_test(every_line_end_becomes_lf),
    cmocka_unit_test(wide_encodings_are_read),
    cmocka_unit_test(legacy_encodings_are_read),
    cmocka_unit_test(damage_stays_local),
    cmocka_unit_test(padding_does_not_make_source_binary),
    cmocka_unit_test(what_is_not_source_is_named),
    cmocka_unit_test(any_bytes_give_clean_text_or_a_reason),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
