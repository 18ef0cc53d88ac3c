/* What C's preprocessor leaves of a file. */
#include "support.h"
#include "syntax/syntax.h"

/* The tokens of code, with a space between them: as expanded, or the text at each one's place. */
static char *code_tokens(const char *code, bool places) {
    akin_file file = {.language = language_named("cpp"), .text = code, .length = strlen(code)};
    pool nodes = {0};
    syntax_reader *reader = syntax_reader_new();
    syntax read = syntax_read(reader, &file, &nodes, 0);
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < read.token_count; i++) {
        const token *t = &read.tokens[i];
        if (!token_is_code(t->kind)) continue;
        if (out->len) g_string_append_c(out, ' ');
        g_string_append_len(out, places ? code + t->start : t->text,
                            places ? t->end - t->start : t->length);
    }
    syntax_reader_free(reader);
    pool_clear(&nodes);
    return g_string_free(out, false);
}

static void expect(const char *code, const char *expected) {
    g_autofree char *found = code_tokens(code, false);
    assert_string_equal(found, expected);
}

static void macros_are_expanded(void **state) {
    (void)state;
    expect("#define OUT printf // Why?\nOUT(a)", "printf ( a )");
    expect("#define A B\n#define B 1\nA", "1");
    expect("#define P (x)\nP", "( x )");
    expect("#define F(a, b) \\\n b - a\nF(g(1, 2), F(3, 4))", "4 - 3 - g ( 1 , 2 )");
    expect("#define int long long\nint a", "long long a");
}

static void a_macro_holds_from_define_to_undef(void **state) {
    (void)state;
    expect("A\n#define A 1\nA\n#define A 2\nA\n#undef A\nA", "A 1 2 A");
}

static void pasting_quoting_and_variable_arguments(void **state) {
    (void)state;
    expect("#define J(a, b) a##b\nJ(pri, ntf)", "printf");
    expect("#define Q(a) #a\nQ(b + c)", "\"\"");
    expect("#define V(a, ...) a(__VA_ARGS__)\nV(f, 1, 2)", "f ( 1 , 2 )");
    expect("#define V(all...) f(all)\nV(1, 2)", "f ( 1 , 2 )");
}

static void an_odd_use_stays_as_written(void **state) {
    (void)state;
    expect("#define A A + B\n#define B A\nA", "A + A");
    expect("#define F(a) a\nF + F(b", "F + F ( b");
    expect("#define F(a, b) a b\nF(1)", "1");
    expect("#define\n#define F(a\n#endif\n#else\n#\nF(1)", "F ( 1 )");
}

static void settled_conditions_keep_one_branch(void **state) {
    (void)state;
    expect("#if 0\na\n#if 1\nb\n#else\nc\n#endif\n#elif (1)\nd\n#else\ne\n#endif\nf", "d f");
    expect("#define OFF 0\n#if OFF\n#define a b\n#endif\n#ifndef OFF\nc\n#endif\na", "a");
}

static void other_conditions_keep_every_branch(void **state) {
    (void)state;
    expect("#ifdef DEBUG\na\n#elif N > 1\nb\n#else\nc\n#endif", "a b c");
}

static void an_expansion_lies_where_the_macro_is_used(void **state) {
    (void)state;
    g_autofree char *places = code_tokens("#define F(a) -a\nb F( 1 ) c", true);
    assert_string_equal(places, "b F( 1 ) F( 1 ) c");
}

static void growth_is_bounded(void **state) {
    (void)state;
    static const char *const steps[] = {"#define A%d A%d A%d\n", "#define A%d TWICE(A%d)\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autoptr(GString) code = g_string_new("#define TWICE(a) a a\n#define A0 x;\n");
        for (int level = 1; level <= 30; level++)
            g_string_append_printf(code, steps[i], level, level - 1, level - 1);
        g_string_append(code, "A30 the_end");
        g_autofree char *found = code_tokens(code->str, false);
        assert_in_range(strlen(found), 100, 500000);
        assert_true(g_str_has_suffix(found, " the_end"));
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(macros_are_expanded),
    cmocka_unit_test(a_macro_holds_from_define_to_undef),
    cmocka_unit_test(pasting_quoting_and_variable_arguments),
    cmocka_unit_test(an_odd_use_stays_as_written),
    cmocka_unit_test(settled_conditions_keep_one_branch),
    cmocka_unit_test(other_conditions_keep_every_branch),
    cmocka_unit_test(an_expansion_lies_where_the_macro_is_used),
    cmocka_unit_test(growth_is_bounded),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
