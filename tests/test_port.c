#include "support.h"

#include <akin/port.h>
#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_port, akin_port_free)

#define SIDE(name, code)                                                                           \
    ((akin_input){AKIN_INPUT_SUBMISSION, .path = (name), .text = (code), .length = strlen(code)})

static akin_port *check_sides(const akin_collection *collection, bool swaps, unsigned jobs) {
    akin_port *port;
    akin_error err;
    if (akin_port_check(&port, collection, &(akin_port_options){.sides = {swaps, !swaps}},
                        &(akin_options){.jobs = jobs}, &err))
        fail_msg("%s", err.message);
    return port;
}

static const char *name_or_dash(const akin_port_function *f) { return f ? f->name : "-"; }

/* A line "A B" for each entry, with " KIND:TEXT/TEXT" for each note, as seen from `first`. */
static char *describe(const akin_port *port, bool first) {
    GString *text = g_string_new(NULL);
    for (const akin_port_entry *e = port->entries; e < port->entries + port->entry_count; e++) {
        g_string_append_printf(text, "%s %s", name_or_dash(e->sides[first]),
                               name_or_dash(e->sides[!first]));
        for (const akin_difference *d = e->drifts; d < e->drifts + e->drift_count; d++) {
            const char *a = d->sides[first].text, *b = d->sides[!first].text;
            g_string_append_printf(text, " %s:%s/%s", akin_difference_name(d->kind), a ? a : "",
                                   b ? b : "");
        }
        if (e->state == AKIN_PORT_REWORKED) g_string_append(text, " reworked");
        g_string_append(text, e->state == AKIN_PORT_UNSURE ? " unsure\n" : "\n");
    }
    return g_string_free(text, FALSE);
}

static char *compare(const char *a_name, const char *a, const char *b_name, const char *b) {
    g_autoptr(akin_collection) collection = READ(SIDE(a_name, a), SIDE(b_name, b));
    g_autoptr(akin_port) port = check_sides(collection, false, 1);
    return describe(port, false);
}

static char *replaced(const char *text, const char *old, const char *new) {
    GString *copy = g_string_new(text);
    if (*old) assert_int_equal(g_string_replace(copy, old, new, 1), 1);
    return g_string_free(copy, FALSE);
}

static const char original[] = "class Meter {\n"
                               "  static final int LIMIT = 250;\n"
                               "  int total;\n"
                               "  int feed(int[] values, char unit) {\n"
                               "    int peak = 0;\n"
                               "    for (int i = 0; i <= values.length - 1; i++) {\n"
                               "      int v = values[i] * 0x10 + 3;\n"
                               "      if (v > LIMIT && unit == 'k') { v = v / 7; }\n"
                               "      if (v == 99) { return -1; }\n"
                               "      peak = Math.max(peak, v);\n"
                               "      total += v % 5;\n"
                               "    }\n"
                               "    return peak - total;\n"
                               "  }\n"
                               "}\n";

static const char translation[] = "CAP = 250\n"
                                  "class Gauge:\n"
                                  "  def take(self, xs, u):\n"
                                  "    top = 0\n"
                                  "    for k in range(len(xs)):\n"
                                  "      x = xs[k] * 16 + 3\n"
                                  "      if x > CAP and u == 'k':\n"
                                  "        x = x // 7\n"
                                  "      if x == 99:\n"
                                  "        return -1\n"
                                  "      top = max(top, x)\n"
                                  "      self.sum += x % 5\n"
                                  "    return top - self.sum\n";

static void expect_note(const char *old, const char *new, const char *note) {
    g_autofree char *changed = replaced(translation, old, new);
    g_autofree char *found = compare("a.java", original, "b.py", changed);
    g_autofree char *expected = g_strconcat("feed take", *note ? " " : "", note, "\n", NULL);
    assert_string_equal(found, expected);
}

static void each_kind_of_drift_gets_its_note(G_GNUC_UNUSED void **state) {
    expect_note("+ 3", "+ 4", "constant:3/4");
    expect_note("* 16", "* 0b10001", "constant:0x10/0b10001");
    expect_note("return -1", "return -2", "constant:-1/-2");
    expect_note("CAP = 250", "CAP = 205", "constant:250/205");
    expect_note("x > CAP", "x > 251", "constant:250/251");
    expect_note("x % 5", "(x >> 1) % 6", "constant:5/6");
    expect_note("'k'", "'K'", "text:'k'/'K'");
    expect_note("x > CAP", "x >= CAP", "operator:>/>=");
    expect_note("x == 99", "x != 99", "operator:==/!=");
    expect_note(" and ", " or ", "operator:&&/||");
    expect_note("top - self", "top + self", "operator:-/+");
    expect_note("sum +=", "sum -=", "operator:+=/-=");
    expect_note("max(", "min(", "name:max/min");
    expect_note(" and u == 'k'", "", "condition:unit == 'k'/");
    expect_note("      if x == 99:\n        return -1\n", "", "branch:if (v == 99/");
    expect_note("      self.sum += x % 5\n", "", "statement:total += v % 5/");
}

static void another_way_to_say_it_gets_no_note(G_GNUC_UNUSED void **state) {
    expect_note("", "", "");
    expect_note("* 16", "* 0b10000", "");
    expect_note("* 16", "* 0o20", "");
    expect_note("x > CAP", "250 < x", "");
    expect_note("x > CAP", "x >= 251", "");
    expect_note("x = x // 7", "x //= 7", "");
    expect_note(" and u == 'k':\n", ":\n       if u == 'k':\n", "");
    expect_note("    top = 0\n", "    top = 0\n    if xs is None:\n      raise TypeError()\n", "");
    expect_note("    top = 0\n", "    top = 0\n    if VERBOSE:\n      print(xs)\n", "");
    expect_note(
        "      if x == 99:\n        return -1\n      top = max(top, x)\n      self.sum += x % 5\n",
        "      if x != 99:\n        top = max(top, x)\n        self.sum += x % 5\n"
        "      else:\n        return -1\n",
        "");
}

static void each_statement_s_numbers_are_compared(G_GNUC_UNUSED void **state) {
    g_autofree char *once = replaced(translation, "x % 5", "(x >> 1) % 6");
    g_autofree char *twice = replaced(once, "CAP = 250", "CAP = 205");
    g_autofree char *found = compare("a.java", original, "b.py", twice);
    assert_string_equal(found, "feed take constant:250/205 constant:5/6\n");
}

static void two_variables_are_not_taken_for_one(G_GNUC_UNUSED void **state) {
    g_autofree char *found = compare(
        "a.js",
        "function scan(s) { let n = 0; let at = -1; n = 0; step(s, n * 3 + at); return n + at; }",
        "b.py",
        "def scan(s):\n  n = 0\n  at = -1\n  at = -1\n  step(s, n * 3 + at)\n  return n + at\n");
    assert_string_equal(found, "scan scan\n");
}

static void a_constructor_may_set_more(G_GNUC_UNUSED void **state) {
    g_autofree char *found =
        compare("a.cpp",
                "Box::Box(int w, int h) { wide = w * 3; high = h + 7; area = wide * high; }\nvoid "
                "Box::grow() { area = wide * high * 9; seen = seen + area; }",
                "b.py",
                "class Box:\n  def __init__(self, w, h):\n    self.wide = w * 3\n    self.high = h "
                "+ 7\n    self.area = self.wide * self.high\n    self.seen = 0\n"
                "  def grow(self):\n    self.area = self.wide * self.high * 9\n    self.seen += "
                "self.area\n");
    assert_contains(found, "Box __init__\n");
}

static void a_name_that_changes_is_no_constant(G_GNUC_UNUSED void **state) {
    g_autofree char *a =
        replaced(original, "  int total;", "  int total;\n  void reset() { LIMIT = 9; }");
    g_autofree char *b = replaced(translation, "CAP = 250", "CAP = 205");
    g_autofree char *found = compare("a.java", a, "b.py", b);
    assert_string_equal(found, "feed take\nreset -\n");
}

/* Only the callees tell the two wrappers apart, and they stand in the other order. */
static void callers_follow_their_callees(G_GNUC_UNUSED void **state) {
    g_autofree char *found = compare(
        "a.c",
        "int gcd(int a, int b) { while (b != 0) { int t = a % b; a = b; b = t; } return a; }\n"
        "int ones(int a, int b) { int n = 0; for (a ^= b; a > 0; a >>= 1) n += a & 1; return n; }\n"
        "int first(int x, int y) { return gcd(x, y) * 3 + 1; }\n"
        "int second(int x, int y) { return ones(x, y) * 3 + 1; }\n",
        "b.go",
        "package p\n"
        "func zz(u, v int) int { return kk(u, v)*3 + 1 }\n"
        "func yy(u, v int) int { return jj(u, v)*3 + 1 }\n"
        "func jj(p, q int) int { for q != 0 { r := p % q; p = q; q = r }; return p }\n"
        "func kk(p, q int) int { c := 0; for p ^= q; p > 0; p >>= 1 { c += p & 1 }; return c }\n");
    assert_contains(found, "first yy\n");
    assert_contains(found, "second zz\n");
}

static void a_rewritten_function_is_not_called_faithful(G_GNUC_UNUSED void **state) {
    g_autofree char *found =
        compare("a.py", "def count_bits(n):\n    return bin(n).count('1')\n", "b.js",
                "function countBits(n) {\n  let c = 0;\n  while (n) { n &= n - 1; c++; }\n  return "
                "c;\n}\n");
    assert_true(strstr(found, " reworked\n") || strstr(found, " unsure\n"));
}

static void each_language_tells_a_function_s_class(G_GNUC_UNUSED void **state) {
    static const char *const files[][2] = {
        {"b.py", "class Box:\n  def area(self):\n    return self.w * self.h + 7\n"},
        {"b.cpp", "namespace n { int Box::area() const { return w * h + 7; } }"},
        {"b.go", "package p\nfunc (b *Box) area() int { return b.w*b.h + 7 }\n"},
        {"b.js", "Box.prototype.area = function () { return this.w * this.h + 7; };"},
        {"b.js", "ns.Box.prototype.area =\n    function () { return this.w * this.h + 7; };"},
        {"b.rs", "impl Box { fn area(&self) -> u32 { self.w * self.h + 7 } }"},
        {"b.rb", "class Box\n  def area\n    @w * @h + 7\n  end\nend\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(akin_collection) collection =
            READ(SIDE("a.java", "class Box { int area() { return w * h + 7; } }"),
                 SIDE(files[i][0], files[i][1]));
        g_autoptr(akin_port) port = check_sides(collection, false, 1);
        assert_int_equal(port->entries->state, AKIN_PORT_PAIRED);
        assert_string_equal(port->entries->sides[1]->name, "area");
        assert_string_equal(port->entries->sides[1]->owner, "Box");
    }
}

/* The functions of a random program under other names, shuffled, and without the first. */
static char *shuffled_port(char **functions, guint count, uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (guint i = 1; i < count; i++)
        g_ptr_array_insert(order, g_rand_int_range(random, 0, (int)i), GUINT_TO_POINTER(i));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < order->len; i++) {
        guint index = GPOINTER_TO_UINT(order->pdata[i]);
        g_string_append_printf(text, "def ported_%u%s\n", index, strchr(functions[index], '('));
    }
    return g_string_free(text, FALSE);
}

static void random_ports_are_paired_in_any_order(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 1; seed <= 5; seed++) {
        g_autofree char *a = random_program(seed, 30);
        g_auto(GStrv) parts = g_strsplit(strstr(a, "def ") + 4, "\ndef ", 0);
        guint count = g_strv_length(parts);
        g_autofree char *b = shuffled_port(parts, count, seed);
        g_autoptr(akin_collection) collection = READ(SIDE("a.py", a), SIDE("b.py", b));
        g_autoptr(akin_port) port = check_sides(collection, false, 1);
        g_autofree char *found = describe(port, false);
        for (guint i = 0; i < count; i++) {
            g_autofree char *name = g_strndup(parts[i], strcspn(parts[i], "("));
            g_autofree char *line =
                i ? g_strdup_printf("%s ported_%u\n", name, i) : g_strdup_printf("%s -\n", name);
            assert_contains(found, line);
        }
        g_autoptr(akin_port) swapped = check_sides(collection, true, 4);
        g_autofree char *again = describe(swapped, true);
        assert_string_equal(found, again);
        for (size_t i = 0; i < port->entry_count; i++)
            assert_true(port->entries[i].score == swapped->entries[i].score);
    }
}

static void unrelated_code_is_not_paired(G_GNUC_UNUSED void **state) {
    g_autofree char *found = compare("a.java", original, "b.py",
                                     "def greet(names):\n    for name in sorted(names):\n        "
                                     "print('Hello, ' + name.title())\n");
    assert_string_equal(found, "feed -\n- greet\n");
}

static void many_equal_bodies_go_by_their_names(G_GNUC_UNUSED void **state) {
    enum { COUNT = 2000 };
    g_autoptr(GString) a = g_string_new(NULL), b = g_string_new(NULL);
    for (int i = 0; i < COUNT; i++) {
        g_string_append_printf(a, "class C%d:\n  def size(self):\n    return self.n\n", i);
        g_string_append_printf(b, "class C%d:\n  def size(self):\n    return self.n\n",
                               i * 7 % COUNT);
    }
    g_autoptr(akin_collection) collection = READ(SIDE("a.py", a->str), SIDE("b.py", b->str));
    g_autoptr(akin_port) port = check_sides(collection, false, 0);
    assert_int_equal(port->counts[AKIN_PORT_PAIRED], COUNT);
    for (size_t i = 0; i < COUNT; i++)
        assert_string_equal(port->entries[i].sides[0]->owner, port->entries[i].sides[1]->owner);
}

static void a_huge_function_is_still_checked(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) a = g_string_new("def fill(t):\n");
    for (int i = 0; i < 3000; i++) g_string_append_printf(a, "    t[%d] = %d\n", i, 3 * i + 10000);
    g_autofree char *b = replaced(a->str, "= 14500", "= 54100");
    g_autofree char *found = compare("a.py", a->str, "b.py", b);
    assert_string_equal(found, "fill fill constant:14500/54100\n");
}

/* Whatever is cut from the code, the entries hold each function once and the notes lie in it. */
static void broken_code_is_borne(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) a = g_string_new(original), b = g_string_new(translation);
        GString *victim = round % 2 ? a : b;
        g_string_erase(victim, g_rand_int_range(random, 0, (int)victim->len - 20),
                       g_rand_int_range(random, 1, 20));
        g_autoptr(akin_collection) collection = READ(SIDE("a.java", a->str), SIDE("b.py", b->str));
        g_autoptr(akin_port) port = NULL;
        akin_status status =
            akin_port_check(&port, collection, &(akin_port_options){.sides = {0, 1}}, NULL, NULL);
        assert_true(status == AKIN_OK || status == AKIN_EEMPTY);
        size_t listed = 0;
        for (size_t i = 0; port && i < port->entry_count; i++) {
            const akin_port_entry *e = &port->entries[i];
            listed += (e->sides[0] != NULL) + (e->sides[1] != NULL);
            for (size_t k = 0; k < 2 * e->drift_count; k++) {
                const akin_region *line = &e->drifts[k / 2].sides[k % 2].line;
                assert_true(line->start < line->end && line->end <= line->file->length);
            }
        }
        if (port) assert_int_equal(listed, port->function_counts[0] + port->function_counts[1]);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_kind_of_drift_gets_its_note),
    cmocka_unit_test(another_way_to_say_it_gets_no_note),
    cmocka_unit_test(each_statement_s_numbers_are_compared),
    cmocka_unit_test(two_variables_are_not_taken_for_one),
    cmocka_unit_test(a_constructor_may_set_more),
    cmocka_unit_test(a_name_that_changes_is_no_constant),
    cmocka_unit_test(callers_follow_their_callees),
    cmocka_unit_test(a_rewritten_function_is_not_called_faithful),
    cmocka_unit_test(each_language_tells_a_function_s_class),
    cmocka_unit_test(random_ports_are_paired_in_any_order),
    cmocka_unit_test(unrelated_code_is_not_paired),
    cmocka_unit_test(many_equal_bodies_go_by_their_names),
    cmocka_unit_test(a_huge_function_is_still_checked),
    cmocka_unit_test(broken_code_is_borne),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
