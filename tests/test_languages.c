/* Each language's data file does its job. tests/languages/ has a file for each parsed language: a
 * program, its normal form, two disguises and a broken part, each under a line `---- TITLE`. */
#include "normal_text.h"
#include "support.h"
#include "syntax/lexer.h"

static char *section(const char *name, const char *title) {
    g_autofree char *path = g_strdup_printf("%s/languages/%s.txt", AKIN_TESTS_DIR, name);
    g_autofree char *text = get_text(path), *heading = g_strdup_printf("---- %s\n", title);
    assert_contains(text, heading);
    const char *start = strstr(text, heading) + strlen(heading), *end = strstr(start, "\n----");
    return end ? g_strndup(start, end - start) : g_strdup(start);
}

static char *form_of_section(const char *name, const char *title) {
    g_autofree char *code = section(name, title);
    return normal_text(language_named(name), code);
}

static void check_parsed(const char *name) {
    static const char *const alike[] = {"program", "disguised", "with a helper"};
    g_autofree char *expected = section(name, "form");
    for (size_t i = 0; i < G_N_ELEMENTS(alike); i++) {
        g_autofree char *form = form_of_section(name, alike[i]);
        if (strcmp(form, expected) != 0) fail_msg("%s, %s:\n%s", name, alike[i], form);
    }

    g_autofree char *code = section(name, "program");
    g_autoptr(GString) changed = g_string_new(code);
    assert_int_equal(g_string_replace(changed, "i * 2", "i / 2", 0), 1);
    g_autofree char *other = normal_text(language_named(name), changed->str);
    assert_string_not_equal(other, expected);

    g_autofree char *broken = form_of_section(name, "broken");
    assert_contains(broken, "(* 2 v");
}

static void disguises_have_the_form_of_their_program(void **state) {
    (void)state;
    const akin_language *lang;
    for (size_t i = 0; (lang = akin_language_at(i)); i++)
        if (lang->parsed) check_parsed(lang->name);
    check_parsed("jsx");
}

/* In each sample, `note` is in a comment, `text` in a string and `code` in neither. */
static const char *const samples[][2] = {
    {"ada", "code := \"text -- \\\"; code'First -- note \"\ncode"},
    {"assembly", "code: db \"text ; text\" ; note\n/* note */ code"},
    {"clojure", "(code \"text ;\ntext\") ; note\n'code"},
    {"cobol", "code 'text *> text' *> note\ncode"},
    {"css", "code { /* note */ code: url(//code) 'text /*' }"},
    {"dart", "code('''text\n// text''') /* /* note */ note */ code // note"},
    {"elixir", "code \"\"\"\ntext \" # text\n\"\"\" # note\ncode"},
    {"erlang", "code(\"text % text\", 'text'). % note\ncode"},
    {"fortran", "code = 'text ! \\' // code ! note\ncode"},
    {"fsharp", "code' (* (* note *) note *) \"text //\" // note\ncode'"},
    {"groovy", "code '''text\n// text''' /* note */ code // note"},
    {"html", "<code code=\"text <!--\"><!-- note\nnote --> code"},
    {"julia", "code' #= #= note =# note =# \"text #\" code' # note"},
    {"lisp", "(code #| #| note |# note |# \"text ;\" 'code) ; note"},
    {"lua", "code --[[ note\nnote ]] [[text\n-- text]] code -- note"},
    {"matlab", "code' + code' + 'text %' % note\n%{\nnote\n%}\ncode"},
    {"nim", "code #[ #[ note ]# note ]# \"text #\" code # note"},
    {"objectivec", "[code code:@\"text //\"]; /* note */ code // note"},
    {"ocaml", "code (* (* note *) note *) \"text (*\" code"},
    {"pascal", "code { note } (* note *) 'text {' code // note"},
    {"perl", "$code = <<END;\ntext # text\nEND\n$code =~ /text/; # note"},
    {"powershell", "$code <# note\nnote #> 'text # \\' code # note"},
    {"prolog", "code(\"text %\") /* note */ code. % note"},
    {"r", "code <- 'text #\ntext' # note\ncode"},
    {"scheme", "(code #| note |# \"text ;\" 'code) ; note"},
    {"sml", "code (* (* note *) note *) \"text (*\" code"},
    {"solidity", "code(\"text //\"); /* note */ code // note"},
    {"sql", "SELECT code, 'text --\n\\' /* note */ code -- note"},
    {"text", "code \"text\" code"},
    {"verilog", "code = 4'b1; /* note */ \"text //\" code = 4'b0; // note"},
    {"vhdl", "code <= '1' & \"text --\"; code'event -- note"},
    {"visualbasic", "code = \"text '\" ' note\nREM note\nremcode"},
    {"zig", "code(\"text //\"); // note\ncode"},
};

static bool token_says(const token *t, const char *word) {
    return g_strstr_len(t->text, t->length, word) != NULL;
}

static void check_lexed(const akin_language *lang) {
    size_t i = 0;
    while (i < G_N_ELEMENTS(samples) && strcmp(samples[i][0], lang->name) != 0) i++;
    if (i == G_N_ELEMENTS(samples)) {
        fail_msg("%s has no sample", lang->name);
        return;
    }
    token_list tokens = {0};
    lex(&tokens, language_load(lang), samples[i][1]);
    for (const token *t = tokens.at; t < tokens.at + tokens.count; t++)
        if (token_says(t, "note") != (t->kind == TOKEN_COMMENT) ||
            (token_says(t, "text") && t->kind != TOKEN_STRING) ||
            (token_says(t, "code") && t->kind > TOKEN_KEYWORD))
            fail_msg("%s: %.*s", lang->name, (int)t->length, t->text);
    g_free(tokens.at);
}

static void lexed_languages_know_their_comments_and_strings(void **state) {
    (void)state;
    const akin_language *lang;
    for (size_t i = 0; (lang = akin_language_at(i)); i++)
        if (!lang->parsed) check_lexed(lang);
}

static void a_lexed_language_ignores_names_case_and_layout(void **state) {
    (void)state;
    const akin_language *sql = language_named("sql");
    g_autofree char *a = normal_text(sql, "SELECT name FROM staff WHERE pay > 10; -- Who?");
    g_autofree char *b = normal_text(sql, "select n\nfrom people\nwhere salary>10;");
    g_autofree char *c = normal_text(sql, "SELECT name FROM staff WHERE pay < 10;");
    assert_string_equal(a, b);
    assert_string_not_equal(a, c);
}

static void each_name_and_extension_means_one_language(void **state) {
    (void)state;
    const akin_language *lang;
    for (size_t i = 0; (lang = akin_language_at(i)); i++) {
        assert_ptr_equal(language_named(lang->name), lang);
        assert_ptr_equal(language_named(lang->title), lang);
        for (const char *const *extension = lang->extensions; *extension; extension++) {
            g_autofree char *path = g_strconcat("a.b/file.", *extension, NULL);
            assert_ptr_equal(language_of_path(path), lang);
        }
    }
    assert_null(language_of_path("notes.txt"));
    assert_string_equal(language_named("C++")->family, language_named("c")->family);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(disguises_have_the_form_of_their_program),
    cmocka_unit_test(lexed_languages_know_their_comments_and_strings),
    cmocka_unit_test(a_lexed_language_ignores_names_case_and_layout),
    cmocka_unit_test(each_name_and_extension_means_one_language),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
