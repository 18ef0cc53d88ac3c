/* The tokens of text that has misled other lexers. */
#include "support.h"
#include "syntax/lexer.h"

/* `expected` has each token as its kind's letter, a colon and its text, with `|` between them. */
static void expect(const char *name, const char *code, const char *expected) {
    static const char letters[] = {
        [TOKEN_NAME] = 'n',   [TOKEN_KEYWORD] = 'k', [TOKEN_NUMBER] = 'd', [TOKEN_STRING] = 's',
        [TOKEN_SYMBOL] = 'o', [TOKEN_COMMENT] = 'c', [TOKEN_IMPORT] = 'i',
    };
    const language *lang = language_load(language_named(name));
    token_list tokens = {0};
    lex(&tokens, lang, code);
    mark_imports(&tokens, lang);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < tokens.count; i++) {
        const token *t = &tokens.at[i];
        g_string_append_printf(found, "%s%c:%.*s", i ? "|" : "", letters[t->kind],
                               (int)(t->end - t->start), code + t->start);
    }
    g_free(tokens.at);
    assert_string_equal(found->str, expected);
}

static void words_and_symbols(void **state) {
    (void)state;
    expect("c", "", "");
    expect("c", "if(a<=b)c++;", "k:if|o:(|n:a|o:<=|n:b|o:)|n:c|o:++|o:;");
    expect("cpp", "v<v<int>>", "n:v|o:<|n:v|o:<|k:int|o:>|o:>");
    expect("sql", "Select selection", "k:Select|n:selection");
    expect("c", "a \\\n b", "n:a|n:b");
}

static void names_outside_ascii(void **state) {
    (void)state;
    expect("java", "größe=år", "n:größe|o:=|n:år");
    expect("java", "si\u200bze \ufeffint\u00a0x", "n:si\u200bze|k:int|n:x");
}

static void a_number_is_one_token(void **state) {
    (void)state;
    expect("cpp", "1'000 1.5e-3f 0xe+1", "d:1'000|d:1.5e-3f|d:0xe|o:+|d:1");
    expect("rust", "1..9 1_000u64", "d:1|o:.|o:.|d:9|d:1_000u64");
}

static void a_string_is_one_token(void **state) {
    (void)state;
    expect("java", "\"a\\\"//\" '\\u00A0'", "s:\"a\\\"//\"|s:'\\u00A0'");
    expect("cpp", "R\"x(a\n)\")x\" u8\"b\"", "s:R\"x(a\n)\")x\"|s:u8\"b\"");
    expect("python", "'''a\n'#''' rb'c'", "s:'''a\n'#'''|s:rb'c'");
    expect("ruby", "<<~END\n#a\nEND\na <<b", "s:<<~END\n#a\nEND|n:a|o:<<|n:b");
}

static void a_quote_may_be_a_symbol(void **state) {
    (void)state;
    expect("rust", "&'a str, 'b'", "o:&|o:'|n:a|k:str|o:,|s:'b'");
    expect("javascript", "a / b / c, /'/", "n:a|o:/|n:b|o:/|n:c|o:,|s:/'/");
}

static void a_comment_is_one_token(void **state) {
    (void)state;
    expect("c", "/* a(\"/*\") */ b // c\nd", "c:/* a(\"/*\") */|n:b|c:// c|n:d");
    expect("rust", "/* /* a */ b */ c", "c:/* /* a */ b */|n:c");
    expect("php", "<p><?php $a ?>'<?= $b", "c:<p><?php|n:$a|c:?>'<?=|n:$b");
}

static void what_never_closes_does_no_further_damage(void **state) {
    (void)state;
    expect("c", "don't\nb 'c'", "n:don|o:'|n:t|n:b|s:'c'");
    expect("c", "/* a\nb", "o:/|o:*|n:a|n:b");
    expect("c", "\"a\\", "o:\"|n:a|o:\\");
}

static void imports_are_marked(void **state) {
    (void)state;
    expect("java", "import a; import b; c", "i:import|i:a|i:;|i:import|i:b|i:;|n:c");
    expect("go", "import (\n\"a\" // b\n)\nc", "i:import|i:(|i:\"a\"|c:// b|i:)|n:c");
}

static void code_is_not_taken_for_an_import(void **state) {
    (void)state;
    expect("csharp", "using (a) b", "k:using|o:(|n:a|o:)|n:b");
    expect("scala", "package a {\nb }", "i:package|i:a|o:{|n:b|o:}");
    expect("python", "from a import (b\ndef c", "i:from|i:a|i:import|i:(|i:b|k:def|n:c");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(words_and_symbols),
    cmocka_unit_test(names_outside_ascii),
    cmocka_unit_test(a_number_is_one_token),
    cmocka_unit_test(a_string_is_one_token),
    cmocka_unit_test(a_quote_may_be_a_symbol),
    cmocka_unit_test(a_comment_is_one_token),
    cmocka_unit_test(what_never_closes_does_no_further_damage),
    cmocka_unit_test(imports_are_marked),
    cmocka_unit_test(code_is_not_taken_for_an_import),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
