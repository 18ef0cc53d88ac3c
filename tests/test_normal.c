/* What each pass of the normal form undoes, and what it leaves. */
#include "normal_text.h"
#include "support.h"
#include "syntax/languages.h"

/* On one line. */
static char *form(const char *language, const char *code) {
    g_autofree char *text = normal_text(language_named(language), code);
    g_auto(GStrv) lines = g_regex_split_simple("\n *", text, 0, 0);
    return g_strjoinv(" ", lines);
}

static void expect(const char *language, const char *code, const char *expected) {
    g_autofree char *found = form(language, code);
    assert_string_equal(found, expected);
}

static void alike(const char *language, const char *a, const char *b) {
    g_autofree char *expected = form(language, b);
    assert_string_not_equal(expected, "");
    expect(language, a, expected);
}

static void unlike(const char *language, const char *a, const char *b) {
    g_autofree char *first = form(language, a), *second = form(language, b);
    assert_string_not_equal(first, second);
}

static void names_go_by_scope(void **state) {
    (void)state;
    expect("c", "int f(int a) { g(a); { int a = h(); g(a, a); } g(a); }",
           "(function v1 (call g v2) (= v3 (call h)) (call g v3 v3) (call g v2))");
    alike("java", "class A { int x; void f(int y) { this.x = y; g(x, x); } }",
          "class B { int n; void set(int n) { this.n = n; g(this.n, this.n); } }");
    unlike("c", "int f(int a, int b) { return g(a, b, a); }",
           "int f(int a, int b) { return g(a, b, b); }");
    unlike("c", "int f(int a) { return sqrt(a); }", "int f(int a) { return floor(a); }");
    alike("python", "größe = input()\nprint(größe, größe)",
          "s\u200bize = input()\nprint(s\u200bize, s\u200bize)");
}

static void a_closure_sees_later_variables(void **state) {
    (void)state;
    expect("python", "def f():\n  def g(): return late[0]\n  late = load()\n  return run(g, g)",
           "(function v1 (function v2 (return (index v3 0))) (= v3 (call load)) (return (call "
           "run v2 v2)))");
    expect("javascript", "function f() { run(() => late[0]); let late = load(); }",
           "(function v1 (call run (function (index v2 0))) (= v2 (call load)))");
}

static void expressions_have_one_spelling(void **state) {
    (void)state;
    alike("c", "g(a > b, a >= b, !(a == b), !(a < b && c));",
          "g(b < a, b <= a, a != b, a >= b || !c);");
    alike("c", "g(1000, h(a) + (b + 1), a <= n - 1, c == true);",
          "g(1e3, 1 + b + h(a), a < n, c);");
    alike("c", "x++; x -= 1; x *= y; g(x);", "x = 1 + x; --x; x = y * x; g(x);");
    unlike("c", "g(a, b, a - b);", "g(a, b, b - a);");
    unlike("c", "x -= y; g(x, y);", "x = y - x; g(x, y);");
    alike("cpp", "void f() { g((long)a, static_cast<int>(b), std::max(a, b)); }",
          "void f() { g(a, b, max(a, b)); }");
    alike("java", "g(Optional.of(a).get(), Math.abs(b));", "g(a, abs(b));");
}

static void operators_bind_by_precedence(void **state) {
    (void)state;
    expect("scala", "object A { g(a - b - c * d, a < b && c) }",
           "(class v1 (call g (- (- v2 v3) (* v4 v5)) (&& v4 (< v2 v3))))");
    expect("haskell", "f = g $ a - b - c * d `div` 2",
           "(function v1 (call g (- (- v2 v3) (call div (* v4 v5) 2))))");
}

static void an_object_is_not_its_argument(void **state) {
    (void)state;
    expect("cpp", "void f(int n) { std::vector<int> v(n); g(v, v, n); }",
           "(function v1 (= v2 (call vector v3)) (call g v2 v2 v3))");
    alike("cpp", "void f() { int i(0); Point p(1, 2); g(p, p, i++); }",
          "void f() { int i = 0; auto p = Point(1, 2); g(p, p, i++); }");
}

static void branches_have_one_form(void **state) {
    (void)state;
    alike("c", "void f(){ if (a < b) g(); else h(); }", "void f(){ if (a >= b) h(); else g(); }");
    alike("c", "void f(){ if (a) x = 1; else x = 2; g(x, x); }",
          "void f(){ x = a ? 1 : 2; g(x, x); }");
    alike("c", "void f(){ if (a < b) if (h()) g(); }",
          "void f(){ if (!(a < b && h())) return; g(); }");
    alike("c", "int f() { if (a != b) return g(); return h(); }",
          "int f() { return a == b ? h() : g(); }");
    alike("c", "int f() { if (a < b) return false; else return true; }",
          "int f() { return a >= b; }");
    alike("c", "void f(){ switch (a) { case 1: g(); break; default: h(); } }",
          "void f(){ if (a == 1) g(); else h(); }");
    unlike("c", "void f(){ if (a < b) g(); else h(); }", "void f(){ if (a < b) h(); else g(); }");
    unlike("c", "void f(){ if (a) { if (b) g(); } else h(); }",
           "void f(){ if (a && b) g(); else h(); }");
}

static void loops_have_one_form(void **state) {
    (void)state;
    alike("c", "void f(){ for (i = 0; i < n; i++) g(i); }",
          "void f(){ i = 0; while (1) { if (i >= n) break; g(i); i++; } }");
    alike("c", "void f(){ for (; a; a--) { if (b) continue; g(); } }",
          "void f(){ while (a) { if (!b) g(); a--; } }");
    alike("c", "void f(){ while (a) { h(); if (b) break; g(); } }",
          "void f(){ while (a) { h(); if (!b) g(); else break; } }");
    alike("c", "void f(){ do { g(); } while (0); while (0) h(); }", "void f(){ g(); }");
    expect("rust", "fn f() { for _ in 0..3 { g(); } }",
           "(function v1 (= v2 0) (loop (< v2 3) { (call g) (+= v2 1)}))");
}

static void dead_code_goes(void **state) {
    (void)state;
    alike("c", "void f(){ int a = 1, b = 2; while (a < 9) { a += b; b = a * 2; } g(); }",
          "void f(){ g(); }");
    alike("c", "void f(){ int a = 0; (void)a; if (a > 1 && 1 > 2) h(); g(); return; h(); }",
          "void f(){ g(); }");
    alike("cpp", "void f(){ std::string s; try { int a = 1; } catch (...) {} g(); }",
          "void f(){ g(); }");
    alike("java",
          "class A { int x; void set(int v) { int junk = 1; x = v; } int get() { return x; } "
          "}",
          "class A { int x; void set(int v) { x = v; } int get() { return x; } }");
    alike("python", "\"\"\"A module.\"\"\"\ndef f():\n  \"\"\"A function.\"\"\"\n  g()",
          "def f(): g()");
}

static void live_code_stays(void **state) {
    (void)state;
    expect("cpp", "void f(int &out) { out = g(); for (auto &x : v) x *= 2; }",
           "(function v1 (= v2 (call g)) (each (= v3) v4 { (*= v3 2)}))");
    expect("c", "int f(char *s) { char *p; for (p = s; *p; p++); return p - s; }",
           "(function v1 (= v2 v3) (loop (* v2) { (+= v2 1)}) (return (- v2 v3)))");
    expect("c", "void f(){ if (a) goto fail; return; fail: g(); }",
           "(function v1 (if v2 { goto} {}) return (call g))");
    expect("c", "int f() { g(); return 1; } int h() { int unused = f(); unused = f(); g(); }",
           "(function v1 (call g) (return 1)) (function v2 (call v1) (call v1) (call g))");
    expect("python", "total = 0\nfor x in xs: total += x",
           "(= v1 0) (each (= v2) v3 { (+= v1 v2)})");
    expect("python", "class Row:\n  size = Field(1)\n  class Meta: pass\n  meta = Meta()",
           "(class v1 (= v2 (call Field 1)) (= v3 (call v4)))");
    expect("go", "func f(xs []int) (sum int) { for _, x := range xs { sum += x }; return }",
           "(function v1 (each (= (other v2 v3)) v4 { (+= v5 v3)}))");
    expect("python", "g(['*' for _ in range(n)])",
           "(call g { (= v1 0) (loop (< v1 v2) { string (+= v1 1)})})");
    expect("php", "<?php namespace A { g(1); }", "(call g 1)");
    expect("csharp", "class A { int n; int N { get { return n; } set { n = value; } } }",
           "(class v1 (= v2 (other { (return v3)} {})))");
}

static void temporaries_and_constants_are_inlined(void **state) {
    (void)state;
    alike("c", "void f(){ int t = a + b; int u = t * 2; g(u); }", "void f(){ g((a + b) * 2); }");
    alike("c", "const int N = 5; void f(){ g(N, N); }", "void f(){ g(5, 5); }");
    alike("c", "void f(int i){ int t = s[i]; g(t, t); }", "void f(int i){ g(s[i], s[i]); }");
    expect("c", "void f(){ int t = h(); g(t, t); }",
           "(function v1 (= v2 (call h)) (call g v2 v2))");
    expect("cpp", "void f(){ int n = 0; cin >> n; g(n); }",
           "(function v1 (= v2 0) (>> cin v2) (call g v2))");
}

static void helpers_are_inlined(void **state) {
    (void)state;
    alike("c", "int twice(int x) { return x * 2; } void f(){ g(twice(a), twice(b)); }",
          "void f(){ g(a * 2, b * 2); }");
    alike("c", "int sign(int x) { if (x < 0) return h(); return 1; } void f(){ g(sign(a)); }",
          "void f(){ g(a < 0 ? h() : 1); }");
    alike("c",
          "int a(int x) { return b(x) + 1; } int b(int x) { return x * x; } void f(){ "
          "g(a(p), a(q), b(r)); }",
          "void f(){ g(a(p), a(q), b(r)); } int b(int x) { return x * x; } int a(int x) { "
          "return b(x) + 1; }");
    expect("c", "int f(int n) { return n ? f(n - 1) : 1; }",
           "(function v1 (if v2 { (return (call v1 (- v2 1)))} { (return 1)}))");
    expect("c", "void show(int x) { g(x); h(x); } void f(){ show(1); show(2); }",
           "(function v1 (call g v2) (call h v2)) (function v3 (call v1 1) (call v1 2))");
}

static void functions_that_never_run_go(void **state) {
    (void)state;
    alike("c", "void spare() { g(); h(); g(); h(); g(); h(); g(); h(); } int main() { getchar(); }",
          "int main() { getchar(); }");
    alike("python", "def spare(): g()\nprint(a, b, c, d, e, f)", "print(a, b, c, d, e, f)");
}

static void functions_that_others_may_run_stay(void **state) {
    (void)state;
    expect("c", "void a() { g(); } void b() { h(); }",
           "(function v1 (call g)) (function v2 (call h))");
    expect("c",
           "void work() { g(); h(); g(); h(); g(); h(); g(); h(); } int main() { "
           "puts(\"Hi\"); }",
           "(function v1 (call g) (call h) (call g) (call h) (call g) (call h) (call g) (call "
           "h)) (function v2 (call printf string))");
    expect("java",
           "class A { void main() { g(System.in, new A()); } @Override void onTick() { h(); } "
           "}",
           "(class v1 (function v2 (call g in (call v1))) (function v3 (call h)))");
    expect("ruby", "class A\n  def initialize; g(1); end\nend\nputs A.new, gets",
           "(class v1 (function v2 (call g 1))) (call print (call v1) gets)");
}

static void text_that_the_grammar_skips_is_kept_as_tokens(void **state) {
    (void)state;
    g_autofree char *found =
        form("kotlin", "c:\\> kotlinc\nType :help for help, :quit for quit\n>>> fun f(a: Int, b: "
                       "Int) = a + b\n>>> sqrt(2)\n>>> :quit\n");
    assert_contains(found, "sqrt");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(names_go_by_scope),
    cmocka_unit_test(a_closure_sees_later_variables),
    cmocka_unit_test(expressions_have_one_spelling),
    cmocka_unit_test(operators_bind_by_precedence),
    cmocka_unit_test(an_object_is_not_its_argument),
    cmocka_unit_test(branches_have_one_form),
    cmocka_unit_test(loops_have_one_form),
    cmocka_unit_test(dead_code_goes),
    cmocka_unit_test(live_code_stays),
    cmocka_unit_test(temporaries_and_constants_are_inlined),
    cmocka_unit_test(helpers_are_inlined),
    cmocka_unit_test(functions_that_never_run_go),
    cmocka_unit_test(functions_that_others_may_run_stay),
    cmocka_unit_test(text_that_the_grammar_skips_is_kept_as_tokens),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
