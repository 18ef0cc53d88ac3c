/* Mangled, deep and huge code gives a sound tree, or passes the parse budget and is lexed. */
#include "represent/normal/normal.h"
#include "support.h"
#include "syntax/syntax.h"

enum { DEEPEST_TREE = 10 * TREE_DEPTH };

typedef struct {
    bool over_budget;
    size_t nodes;
    uint64_t hash; /* Of the normal form. */
} outcome;

static void check_node(outcome *out, const node *n, size_t token_count, int depth) {
    assert_true(depth < DEEPEST_TREE);
    assert_true(n->kind <= NODE_WORD);
    assert_true(n->token < MAX(token_count, 1));
    out->nodes++;
    out->hash = mix(mix(out->hash, node_sign(n)), n->token);
    for (const node *c = n->child; c; c = c->next) check_node(out, c, token_count, depth + 1);
}

/* The tokens of one macro share a place. */
static void check_tokens(const syntax *read, size_t length) {
    for (size_t i = 0; i < read->token_count; i++) {
        const token *t = &read->tokens[i];
        assert_true(t->start < t->end && t->end <= length);
        if (i)
            assert_true(t[-1].end <= t->start || (t[-1].start == t->start && t[-1].end == t->end));
    }
}

/* One reader serves all tests, as it serves all the files of a thread. */
static outcome check(void **reader, const akin_language *lang, const char *code) {
    akin_file file = {.language = lang, .text = code, .length = strlen(code)};
    pool nodes = {0};
    syntax read = syntax_read(*reader, &file, &nodes, 0);
    check_tokens(&read, file.length);
    normalise(&(normal_tree){.root = read.tree, .nodes = &nodes, .lang = language_load(lang)});
    outcome out = {.over_budget = read.over_budget};
    check_node(&out, read.tree, read.token_count, 0);
    pool_clear(&nodes);
    return out;
}

/* Cuts the text short, or deletes, repeats or inserts a piece. */
static void mangle(GString *text, GRand *random) {
    static const char *const pieces[] = {
        "(",         ")",
        "{",         "}",
        "[",         "]",
        "\"",        "'",
        "`",         "\\",
        "/*",        "#",
        "\n",        ";",
        ",",         ".",
        "=",         ":",
        "<",         "?>",
        "$",         "é",
        "\u200b",    "\u00a0",
        "<<A\n",     "\n#define i(",
        "\n#if 0\n", " else ",
        " return ",  " case ",
    };
    int at = g_rand_int_range(random, 0, (int)text->len + 1);
    int length = g_rand_int_range(random, 0, 24);
    g_autofree char *piece = g_strndup(text->str + at, length);
    int way = g_rand_int_range(random, 0, 10);
    if (way == 0) {
        g_string_truncate(text, at);
    } else if (way < 4) {
        g_string_erase(text, at, (gssize)strlen(piece));
    } else if (way < 7) {
        g_string_insert(text, g_rand_int_range(random, 0, (int)text->len + 1), piece);
    } else {
        g_string_insert(text, at, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    }
}

static void mangled_programs_give_sound_tokens_and_trees(void **reader) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const akin_language *lang;
    for (size_t i = 0; (lang = akin_language_at(i)); i++) {
        g_autofree char *path = g_strdup_printf("%s/languages/%s.txt", AKIN_TESTS_DIR,
                                                lang->parsed ? lang->name : "cpp");
        g_autofree char *fixture = get_text(path);
        g_auto(GStrv) programs = g_regex_split_simple("---- .*\n", fixture, 0, 0);
        for (guint round = 0; round < (lang->parsed ? 150 : 30); round++) {
            g_autoptr(GString) text = g_string_new(programs[round % g_strv_length(programs)]);
            for (guint edits = 1 + round % 7; edits; edits--) mangle(text, random);
            g_autofree char *valid = g_utf8_make_valid(text->str, -1);
            check(reader, lang, valid);
        }
    }
}

/* `before`, `opener` and `closer` each `count` times around `middle`, then `after`. In `opener`,
 * `@` is its number and `^` the next. */
typedef struct {
    const char *language;
    int count;
    const char *before, *opener, *middle, *closer, *after;
} pattern;

static outcome check_pattern(void **reader, const pattern *p) {
    g_autoptr(GString) code = g_string_new(p->before);
    for (int i = 0; i < p->count; i++) {
        for (const char *c = p->opener; *c; c++) {
            if (*c == '@' || *c == '^') {
                g_string_append_printf(code, "%d", i + (*c == '^'));
            } else {
                g_string_append_c(code, *c);
            }
        }
    }
    g_string_append(code, p->middle);
    for (int i = 0; i < p->count; i++) g_string_append(code, p->closer);
    g_string_append(code, p->after);
    return check(reader, language_named(p->language), code->str);
}

static void deep_brackets_are_safe_in_every_grammar(void **reader) {
    const akin_language *lang;
    for (size_t i = 0; (lang = akin_language_at(i)); i++) {
        if (!lang->parsed) continue;
        check_pattern(reader, &(pattern){lang->name, 5000, "x = ", "[", "1", "]", ";"});
        check_pattern(reader, &(pattern){lang->name, 5000, "", "{", "f(1)", "", ""});
    }
}

/* Each of these hangs or overruns a scanner that lacks its patch from grammars/patches/. */
static void scanners_stay_within_the_text_and_their_state(void **reader) {
    static const pattern patterns[] = {
        {"kotlin", 0, "class A\n@B", "", "", "", ""},
        {"kotlin", 0, "class A {\n val b: Int\n @C(d", "", "", "", ""},
        {"swift", 0, "f()\n#if", "", "", "", ""},
        {"bash", 0, "echo {\U0010FFFD..\U000E0100}", "", "", "", ""},
        {"ruby", 300, "x = <<", "A", "\nb\n", "A", "\n"},
        {"ruby", 203, "f(<<AA", ", <<A", ", <<AA)\n", "", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        assert_true(check_pattern(reader, &patterns[i]).nodes > 0);
    g_autoptr(GString) indented = g_string_new(NULL);
    for (int depth = 0; depth < 520; depth++)
        g_string_append_printf(indented, "%*sif 'a':\n", depth, "");
    assert_true(check(reader, language_named("python"), indented->str).nodes > 0);
}

static void long_and_deep_code_is_parsed_and_kept(void **reader) {
    static const pattern patterns[] = {
        {"javascript", 9000, "f(", "[", "1", "]", ")"},
        {"java", 10000, "f(a", " + b", "", "", ");"},
        {"java", 3000, "", "if (a == @) f(); else ", "g();", "", ""},
        {"python", 3000, "if a: f()\n", "elif b == @: g()\n", "", "", ""},
        {"c", 3000, "int f() {", "if (a != @) return 1;", "", "", "}"},
        {"c", 3000, "int f() { switch (a) {", "case @: g(); break;", "", "", "}}"},
        {"c", 55000, "char a[] = {", "0x00, ", "", "", "};"},
        {"python", 30000, "", "v^ = v@ + 1\n", "f(v30000)", "", ""},
        {"c", 3000, "int main() { f0(1); }", "void f@(int a) { if (a) f^(a + 1); }", "", "", ""},
        {"c", 3000, "", "void f^(int a) { if (a) f@(a + 1); }", "", "", ""},
        {"c", 3000, "", "int f@(int a) { return f^(a) + f^(a); }", "", "", ""},
        {"javascript", 3000, "", "function f@(a){for(var c=0;c<a;c++)f@(c,/x/)}", "", "", ""},
        {"haskell", 300, "x = ", "(", "a", " + b + b + b + b + b + b + b + b + b + b + b)", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        outcome out = check_pattern(reader, &patterns[i]);
        assert_false(out.over_budget);
        assert_in_range(out.nodes, patterns[i].count, 40 * patterns[i].count);
    }
}

static void a_file_over_the_budget_is_lexed_the_same_each_time(void **reader) {
    static const pattern crawling[] = {
        {"c", 10000, "", "/* a ", "", "", ""},            /* Each opener reads to the end. */
        {"go", 20000, "x = [", "0x00, ", "", "", "]"},    /* Each error copies those before it. */
        {"haskell", 5000, "", "// a\n# b\n", "", "", ""}, /* Each error walks past them. */
        {"javascript", 100000, "f(", "[a", "1", "]", ")"},
    };
    const pattern sound = {"c", 100, "", "int f@() { return @; }", "", "", ""};
    uint64_t sound_hash = check_pattern(reader, &sound).hash;
    for (size_t i = 0; i < G_N_ELEMENTS(crawling); i++) {
        outcome first = check_pattern(reader, &crawling[i]);
        assert_true(first.over_budget);
        assert_true(first.nodes > (size_t)crawling[i].count);
        assert_int_equal(check_pattern(reader, &sound).hash, sound_hash);
        assert_int_equal(check_pattern(reader, &crawling[i]).hash, first.hash);
    }
}

/* One operation of the parser would read these once for each byte. */
static void a_lexer_that_crawls_is_cut_off(void **reader) {
    assert_true(check_pattern(reader, &(pattern){"scala", 100000, "x = 1;\n", "`", "y", "", ""})
                    .over_budget);
    assert_true(check_pattern(reader, &(pattern){"swift", 100000, "x = 1;\n", "#", "é", "é", ""})
                    .over_budget);
}

/* At the end of the text, one operation would copy the stack for each way to read it. */
static void deep_ambiguity_ends(void **reader) {
    for (const char *const *name = (const char *[]){"java", "csharp", NULL}; *name; name++)
        assert_true(
            check_pattern(reader, &(pattern){*name, 15000, "x = 1;\n", "a<", "y", "", ""}).nodes >
            2000);
}

static size_t count_functions(void **reader, const char *code, uint32_t first_token) {
    akin_file file = {.language = language_named("c"), .text = code, .length = strlen(code)};
    pool nodes = {0};
    size_t count = 0;
    for (node *n = syntax_read(*reader, &file, &nodes, first_token).tree->child; n; n = n->next)
        count += n->kind == NODE_FUNCTION;
    pool_clear(&nodes);
    return count;
}

static void the_code_beside_what_cannot_be_parsed_keeps_its_tree(void **reader) {
    g_autoptr(GString) sound = g_string_new(NULL);
    for (int i = 0; i < 60; i++)
        g_string_append_printf(sound, "int f%d(int a) { return a + 1; }\n", i);
    for (const char *const *piece = (const char *[]){"(", "/* a ", ",", NULL}; *piece; piece++) {
        g_autoptr(GString) junk = g_string_new(NULL);
        for (int i = 0; i < 20000; i++) g_string_append(junk, *piece);
        g_autofree char *before = g_strconcat(sound->str, junk->str, NULL);
        assert_in_range(count_functions(reader, before, 0), 55, 60);
        g_autofree char *after = g_strconcat(junk->str, "\n", sound->str, NULL);
        assert_in_range(count_functions(reader, after, 0), 50, 60);
    }
}

static void the_files_of_a_program_share_a_budget(void **reader) {
    const char *sound = "int f() { return 1; }";
    g_autoptr(GString) bad = g_string_new(NULL);
    for (int i = 0; i < 1500; i++) g_string_append(bad, "/* a ");
    size_t files = 0;
    while (files < 1000 && count_functions(reader, sound, files))
        count_functions(reader, bad->str, ++files);
    assert_in_range(files, 20, 200);
    assert_int_equal(count_functions(reader, sound, 0), 1);
}

static void scattered_errors_stay_within_the_budget(void **reader) {
    const char *function =
        "int f@(int n) { g(a b); for (int i = 0; i < n; i++) s += h(i, n) * v[i];"
        "while (n > 0) n = n / 2 + h(n, s); return s > 9 ? g(s) : n - 1; }";
    const pattern p = {"c", 3000, "", function, "", "", ""};
    assert_false(check_pattern(reader, &p).over_budget);
    const pattern header = {"c", 300, "", "int f@(int a, char *b);", "ODD(a b) int g(;", "", ""};
    assert_false(check_pattern(reader, &header).over_budget);
}

static int make_reader(void **reader) {
    *reader = syntax_reader_new();
    return 0;
}

static int free_reader(void **reader) {
    syntax_reader_free(*reader);
    return 0;
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(mangled_programs_give_sound_tokens_and_trees),
    cmocka_unit_test(deep_brackets_are_safe_in_every_grammar),
    cmocka_unit_test(scanners_stay_within_the_text_and_their_state),
    cmocka_unit_test(long_and_deep_code_is_parsed_and_kept),
    cmocka_unit_test(a_file_over_the_budget_is_lexed_the_same_each_time),
    cmocka_unit_test(a_lexer_that_crawls_is_cut_off),
    cmocka_unit_test(deep_ambiguity_ends),
    cmocka_unit_test(the_code_beside_what_cannot_be_parsed_keeps_its_tree),
    cmocka_unit_test(the_files_of_a_program_share_a_budget),
    cmocka_unit_test(scattered_errors_stay_within_the_budget),
};

int main(void) { return cmocka_run_group_tests(tests, make_reader, free_reader); }
