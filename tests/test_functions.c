/* Finding functions and their doc comments. In a fixture, « » surround each function and ‹ › each
 * doc comment. */
#include "support.h"
#include "syntax/functions.h"

static const struct {
    const char *language, *marked;
} fixtures[] = {
    {"bash", "#!/bin/sh\n‹# Greets.\n# Twice.›\n«greet() {\n  echo \"$1\"\n}»\n"
             "«function bye { echo bye; }»\ngreet x\n"},
    {"c", "/* Copyright 2020 Someone */\n«int one(void) { return 1; }»\nint proto(int);\n"
          "‹/* Adds. */›\n\n«static int\nadd(int a, int b)\n{\n\treturn a + b;\nout:\n\t;\n}»\n"
          "int x; /* Trails. */\n«int two(void) { return 2; }» «int three(void) { return 3; }»\n"
          "#define MAKE(n) int n(void) { return 0; }\nMAKE(zero)\n"},
    {"cpp", "namespace n {\n‹/// Doubles.›\n«template <class T>\nT twice(T x) { return x + x; }»\n"
            "class A {\npublic:\n  «A(int x) : x_{x} { run(); }»\n  virtual int f() = 0;\n"
            "  ‹// Gets.›\n  «int get() const { return x_; }»\n};\n}\n"},
    {"cpp", "BEGIN\nnamespace n {\n«int one() { return 1; }»\n}\n"},
    {"csharp", "class A {\n  ‹/// <summary>\n  /// Adds.\n  /// </summary>›\n  [Pure]\n"
               "  [Obsolete(\"no\")]\n  «public int Add(int a, int b)\n  {\n    return a + b;\n"
               "  }»\n  public abstract int None();\n  «int Twice(int a) => a * 2;»\n}\n"},
    {"go", "package p\n\n// A section.\n\n«func one() int { return 1 }»\n\n‹// Len counts.›\n"
           "«func (s *S) Len() int {\n\tf := func() int { return s.n }\n\treturn f()\n}»\n"
           "type I interface {\n\tLen() int\n}\n"},
    {"haskell", "module M where\n\n‹-- | Counts.›\n«size :: [a]\n     -> Int\nsize [] = 0\n"
                "size (_:xs) = 1 + rest\n  where rest = size xs»\n\n«twice x = (x + x)»\n"},
    {"java", "abstract class A {\n  ‹/** Adds. */›\n  @Override // Why.\n  @a.B(c = {1, 2})\n"
             "  «public int add(int a, int b) {\n    return a + b;\n  }»\n  /** None. */\n"
             "  abstract int none() throws E;\n  ‹/** Makes. */›\n  // TODO\n"
             "  «A(int x) { this.x = x; }»\n  «void empty() {}»\n}\n"},
    {"javascript",
     "‹/** Adds. */›\n«export const add = (a, b) => a + b;»\n(function () {\n  ‹// Inner.›\n"
     "  «function f(x) { function g() { return x; } return g; }»\n})();\nclass A {\n"
     "  «static async get(x) { return x.y; }»\n}\n‹/** Sets. */›\n"
     "«A.prototype.set = function (x) {\n  this.x = x;\n}»;\n"
     "var o = {\n  ‹/** Runs. */›\n  «run: function (x) { return go(x); }»,\n  y: 1\n};\n"},
    {"kotlin", "class A {\n  ‹/** Adds. */›\n  @JvmStatic\n  «fun add(a: Int, b: Int): Int {\n"
               "    return a + b\n  }»\n  «private fun twice(a: Int) =\n    add(a, a)»\n"
               "  val x = 1\n}\n"},
    {"php", "<?php\n«function one() { return 1; }»\nclass A {\n  ‹/** Adds. */›\n  #[Pure]\n"
            "  «public static function add(int $a, $b): int\n  {\n    return $a + $b;\n  }»\n"
            "  abstract function none();\n}\n"},
    {"python", "class A:\n    # Not this.\n    @cache(1)\n    «def add(self, a: int) -> int:\n"
               "        ‹\"\"\"Adds.\"\"\"›\n        return {a: 1}.copy()»\n\n    def none(self):\n"
               "        \"\"\"Only words.\"\"\"\n    x = 1\n‹# Doubles.›\n@a.b\n"
               "«async def twice(\n    a,\n):\n    return f(\n        a\n    )»\nprint(1)\n"},
    {"ruby", "class A\n  ‹# Makes a table.›\n  «def table(a)\n    { a: a }\n  end»\n  @x = 1\n"
             "  «def self.run(xs)\n    xs.each do |x|\n      go x\n    end\n  rescue E\n    nil\n"
             "  end»\n  «def one; go(1); end»\nend\n"},
    {"rust", "impl A {\n    ‹/// Adds.›\n    #[inline]\n    «pub fn add<T>(a: T) -> T\n    where\n"
             "        T: Add,\n    {\n        a + a\n    }»\n}\ntrait B { fn none(&self); }\n"},
    {"scala", "object A {\n  ‹/** Adds. */›\n  @inline\n  «def add(a: Int, b: Int): Int = {\n"
              "    a + b\n  }»\n  def none: Int\n  «def twice(a: Int) = add(a, a)»\n}\n"},
    {"swift", "struct A {\n  ‹/// Adds.›\n  @inlinable\n  «public func add(_ a: Int) -> Int {\n"
              "    return a + 1\n  }»\n  «init(x: Int) { self.x = x }»\n}\n"
              "protocol P { func none() -> Int }\n"},
    {"typescript", "export class A {\n  ‹/** Adds. */›\n  @log()\n"
                   "  «public add(a: number): { b: number } {\n    return { b: a + 1 };\n  }»\n}\n"
                   "function f(a: string): void;\n«export function f(a: any) { go(a); }»\n"},
    {"tsx", "‹// Shows.›\n«const View = (p: P) => (\n  <b>{p.x}</b>\n);»\n"},
    {"lua", "-- A lexed language has none.\nfunction f(x) return x end\n"},
};

static GString *without_marks(const char *marked) {
    static const char *const marks[] = {"«", "»", "‹", "›"};
    GString *text = g_string_new(marked);
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) g_string_replace(text, marks[i], "", 0);
    return text;
}

static akin_file file_of(const char *name, const GString *text) {
    return (akin_file){.path = "fixture",
                       .language = language_named(name),
                       .text = text->str,
                       .length = text->len};
}

static GString *with_marks(const GString *text, function_list found) {
    GString *marked = g_string_new(NULL);
    for (size_t at = 0; at <= text->len; at++) {
        for (size_t i = 0; i < found.count; i++) {
            function_span s = found.at[i];
            if (s.doc_start < s.doc_end && at == s.doc_start) g_string_append(marked, "‹");
            if (s.doc_start < s.doc_end && at == s.doc_end) g_string_append(marked, "›");
            if (at == s.start) g_string_append(marked, "«");
            if (at == s.end) g_string_append(marked, "»");
        }
        if (at < text->len) g_string_append_c(marked, text->str[at]);
    }
    return marked;
}

static void finds_the_marked_spans(void **state) {
    int wrong = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fixtures); i++) {
        g_autoptr(GString) text = without_marks(fixtures[i].marked);
        akin_file file = file_of(fixtures[i].language, text);
        function_list found = find_functions(*state, &file);
        g_autoptr(GString) marked = with_marks(text, found);
        g_free(found.at);
        if (!strcmp(marked->str, fixtures[i].marked)) continue;
        print_error("In %s, found:\n%s\n", fixtures[i].language, marked->str);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

static bool holds_function(const node *n) {
    for (; n; n = n->next)
        if (n->kind == NODE_FUNCTION || holds_function(n->child)) return true;
    return false;
}

static bool reads_as_function(syntax_reader *reader, const akin_file *file, function_span s,
                              bool in_class) {
    g_autoptr(GString) text = g_string_new_len(file->text + s.start, s.end - s.start);
    if (s.doc_start > s.start) g_string_erase(text, s.doc_start - s.start, s.doc_end - s.doc_start);
    if (in_class) g_string_append(g_string_prepend(text, "class A {\n"), "\n}");
    akin_file slice = {.language = file->language, .text = text->str, .length = text->len};
    pool nodes = {0};
    bool holds = holds_function(syntax_read(reader, &slice, &nodes, 0).tree);
    pool_clear(&nodes);
    return holds;
}

static void a_span_alone_is_a_function(void **state) {
    /* These grammars know a method or a constructor only within a class. */
    static const char *const need_class[] = {"java", "javascript", "typescript", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(fixtures); i++) {
        g_autoptr(GString) text = without_marks(fixtures[i].marked);
        akin_file file = file_of(fixtures[i].language, text);
        function_list found = find_functions(*state, &file);
        bool may_need_class = g_strv_contains(need_class, fixtures[i].language);
        for (size_t j = 0; j < found.count; j++)
            if (!reads_as_function(*state, &file, found.at[j], false) &&
                !(may_need_class && reads_as_function(*state, &file, found.at[j], true)))
                fail_msg("Span %zu of %s is no function", j, fixtures[i].language);
        g_free(found.at);
    }
}

/* Cuts out a stretch, or copies one to another place. */
static void damage(GString *text, GRand *random) {
    if (!text->len) return;
    int length = (int)text->len, from = g_rand_int_range(random, 0, length);
    int size = g_rand_int_range(random, 0, MIN(length - from, 24) + 1);
    g_autofree char *stretch = g_strndup(text->str + from, size);
    if (g_rand_boolean(random))
        g_string_erase(text, from, size);
    else
        g_string_insert(text, g_rand_int_range(random, 0, length + 1), stretch);
}

static void spans_of_damaged_code_are_ordered_and_disjoint(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t round = 0; round < 200 * G_N_ELEMENTS(fixtures); round++) {
        size_t i = round % G_N_ELEMENTS(fixtures);
        g_autoptr(GString) text = without_marks(fixtures[i].marked);
        for (int n = g_rand_int_range(random, 1, 12); n--;) damage(text, random);
        akin_file file = file_of(fixtures[i].language, text);
        function_list found = find_functions(*state, &file);
        uint32_t floor = 0;
        for (size_t j = 0; j < found.count; j++) {
            function_span s = found.at[j];
            assert_true(floor <= s.start && s.start < s.end && s.end <= text->len);
            bool above = floor <= s.doc_start && s.doc_end <= s.start;
            bool inside = s.start < s.doc_start && s.doc_end < s.end;
            assert_true(s.doc_start == s.doc_end || (s.doc_start < s.doc_end && (above || inside)));
            floor = s.end;
        }
        g_free(found.at);
    }
}

static int make_reader(void **state) {
    *state = syntax_reader_new();
    return 0;
}

static int free_reader(void **state) {
    syntax_reader_free(*state);
    return 0;
}

static void a_function_knows_its_name(G_GNUC_UNUSED void **state) {
    static const char *const cases[][3] = {
        {"cpp", "A::A(int x) { go(x); }", "A(int"},
        {"go", "package p\nfunc (s *S) Len() int { return s.n }", "Len"},
        {"javascript", "A.prototype.set =\n  function (x) { this.x = x; };", "set"},
        {"haskell", "size :: [a] -> Int\nsize xs = go xs", "size"},
    };
    syntax_reader *reader = syntax_reader_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(cases[i][1]);
        akin_file file = file_of(cases[i][0], text);
        function_list found = find_functions(reader, &file);
        assert_int_equal(found.count, 1);
        assert_ptr_equal(text->str + found.at->name_start, strstr(text->str, cases[i][2]));
        g_free(found.at);
    }
    syntax_reader_free(reader);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_function_knows_its_name),
    cmocka_unit_test(finds_the_marked_spans),
    cmocka_unit_test(a_span_alone_is_a_function),
    cmocka_unit_test(spans_of_damaged_code_are_ordered_and_disjoint),
};

int main(void) { return cmocka_run_group_tests(tests, make_reader, free_reader); }
