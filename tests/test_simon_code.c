/* What SIMON reads from code: repairs, type signatures and skeletons. */
#include "compare/methods/simon/repair.h"
#include "compare/methods/simon/skeleton.h"
#include "compare/methods/simon/types.h"
#include "support.h"

typedef struct {
    type_signature types;
    skeleton shape;
} analysis;

static analysis analyse(const char *name, const char *code) {
    const akin_language *about = language_named(name);
    syntax_reader *reader = syntax_reader_new();
    pool nodes = {0};
    g_autofree char *repaired = NULL;
    syntax parsed = read_snippet(&repaired, reader, &nodes, about, code);
    analysis made = {signature_of(about, &parsed), skeleton_of(about, &parsed)};
    pool_clear(&nodes);
    syntax_reader_free(reader);
    return made;
}

static void snippets_are_repaired(G_GNUC_UNUSED void **state) {
    static const char *const cases[][3] = {
        {"python", ">>> for x in a:\n...     print(x)\n1\n2\n", "for x in a:\n    print(x)\n"},
        {"python", "a = 1\n>>> if a:\n    f()\n\n 2", "a = 1\nif a:\n    f()\n"},
        {"python", "In [3]: f(1)\nOut[3]: 2", "f(1)\n"},
        {"python", "    if a:\n        b = ')'\n", "if a:\n    b = ')'\n"},
        {"python", "with open(p) as f:", "with open(p) as f: pass\n"},
        {"java", "if (a) {\n  ...\n  f(g(1", "if (a) {\n  f(g(1\n));}"},
        {"java", "f();\n}", "f();\n \n"},
        {"java", "", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *repaired = repair_snippet(language_named(cases[i][0]), cases[i][1]);
        assert_string_equal(repaired, cases[i][2]);
    }
}

static void signatures_follow_the_data(G_GNUC_UNUSED void **state) {
    static const char *const cases[][3] = {
        {"python", "import urllib2\nr = urllib2.urlopen('http://example.com')\npage = r.read()",
         "string -> string"},
        {"python", "def count(line):\n    return len(line.split())", "string -> number"},
        {"python", "def f(a: set, n=2) -> bool:\n    return g(a, n)", "set, number -> bool"},
        {"python", ">>> a = [3, 1]\n>>> set(a)\n{1, 3}", "list -> set"},
        {"python", "ages = {'a': 1}\nnames = [k for k in ages]", "dictionary -> list"},
        {"python", "total = 0\nfor x in xs:\n    total += x\nprint(total)", "iterable -> number"},
        {"python", "items.sort()", "list -> list"},
        {"python", "def f(a):\n    return 1\ndef g(b):\n    return 2", " -> "},
        {"java", "static Set<List<String>> all(String s) { return null; }", "string -> set"},
        {"java", "public byte[] decode(String hex) { return f(hex); }", "string -> list"},
        {"java", "class A { boolean has(Map<A, B> m, Point p) { return true; } }",
         "dictionary, object -> bool"},
        {"java", "int n = Integer.parseInt(text)", "string -> number"},
        {"java", "int sum(int... all) { return 0; }", "list -> number"},
        {"java", "File f = new File(\"a\");", "string -> file"},
        {"c", "int f(int a) { return a; }", " -> "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        analysis a = analyse(cases[i][0], cases[i][1]);
        skeleton_clear(&a.shape);
        g_autoptr(GString) said = g_string_new(NULL);
        write_signature(said, a.types);
        assert_string_equal(said->str, cases[i][2]);
    }
}

static void related_types_fit_in_part(G_GNUC_UNUSED void **state) {
    type_signature encode = {1 << TYPE_LIST, 1 << TYPE_STRING};
    type_signature decode = {1 << TYPE_STRING, 1 << TYPE_LIST};
    type_signature wider = {1 << TYPE_ITERABLE, 1 << TYPE_STRING};
    assert_true(compare_signatures(encode, encode) == 1);
    assert_true(compare_signatures(encode, decode) == 0);
    assert_true(compare_signatures(encode, wider) == 0.875F);
}

static float likeness(const char *name, const char *a, const char *b) {
    g_auto(skeleton) x = analyse(name, a).shape, y = analyse(name, b).shape;
    return compare_skeletons(&x, &y);
}

static void skeletons_ignore_names_but_not_calls(G_GNUC_UNUSED void **state) {
    const char *code = "def f(path):\n    return open(path, 'r').read().split('a')[0]";
    assert_true(
        likeness("python", code,
                 ">>> def load( p ): # Why not.\n...  return open(p,'w').read().split('')[7]") ==
        1);
    assert_true(likeness("python", code, "def f(p):\n    return load(p, 'r').keys().pop('a')[0]") <
                0.85);
    assert_true(likeness("sql", "select a from t where b > 1 order by a desc",
                         "select x\nfrom u where y>20 order by x desc") == 1);
    assert_true(likeness("python", "a = 1", "b = 2") == 0);
    assert_true(likeness("python", "a = 1", "a=1") == 1);
}

/* Any piece of a program is read without harm, and is like itself. */
static void pieces_are_read(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(8);
    g_autofree char *python = random_program(1, 3);
    const char *java = "class A<T> { static Map<A, int[]> f(int... a) { for (T x : y.z()) "
                       "{ q[1] += new int[] {1, 2}.length; } return a > b ? (c) -> d : e; } }";
    for (int i = 0; i < 200; i++) {
        const char *whole = i % 2 ? java : python, *name = i % 2 ? "java" : "python";
        const char *from = whole + g_rand_int_range(chance, 0, (int)strlen(whole));
        g_autofree char *piece = g_strndup(from, g_rand_int_range(chance, 1, 150));
        g_autofree char *code = g_strconcat("x\n", piece, NULL);
        assert_true(likeness(name, code, code) == 1);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(snippets_are_repaired),
    cmocka_unit_test(signatures_follow_the_data),
    cmocka_unit_test(related_types_fit_in_part),
    cmocka_unit_test(skeletons_ignore_names_but_not_calls),
    cmocka_unit_test(pieces_are_read),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
