/* Duplicated functions, through the public API. */
#include "compare/meaning/model.h"
#include "support.h"

#include <akin/functions.h>

#define CHECKSUM(name, data, sum, extra)                                                           \
    "int " name "(byte[] " data ", int limit) {\n"                                                 \
    "  int " sum " = 1, high = 0;\n"                                                               \
    "  for (int i = 0; i < " data ".length; i++) {\n"                                              \
    "    if (" data "[i] == limit) break;\n"                                                       \
    "    " sum " = (" sum " + (" data "[i] & 255)) % 65521;\n" extra "    high = (high + " sum     \
    ") % 65521;\n"                                                                                 \
    "  }\n"                                                                                        \
    "  log.record(" sum ", high);\n"                                                               \
    "  return high << 16 | " sum ";\n"                                                             \
    "}\n"
#define ORIGINAL CHECKSUM("adler", "data", "low", "")
#define RENAMED CHECKSUM("digest", "bytes", "total", "")
#define EDITED CHECKSUM("digest", "bytes", "total", "    if (total < 0) throw new Overflow(i);\n")

#define RETRY(name)                                                                                \
    "function " name "(task, times) {\n  let delay = 100;\n"                                       \
    "  for (let i = 0; i < times; i++) {\n    const result = task.run(i, delay);\n"                \
    "    if (result.ok) return result.value;\n    delay = Math.min(delay * 2, 5000);\n  }\n"       \
    "  throw new Error(task.name);\n}\n"

/* A line for each class: the places of its clones, and its kind. */
static char *describe(const akin_collection *collection, akin_duplicates_options wanted,
                      const akin_options *options) {
    akin_duplicates *found;
    wanted.units = AKIN_UNIT_FUNCTION;
    assert_int_equal(akin_duplicates_find(&found, collection, &wanted, options, NULL), AKIN_OK);
    GString *text = g_string_new(NULL);
    for (const akin_clone_class *c = found->classes; c < found->classes + found->class_count; c++) {
        g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
        for (const akin_clone *clone = c->clones; clone < c->clones + c->clone_count; clone++) {
            akin_region r = clone->region;
            char *place = g_strdup_printf("%s:%u-%u ", r.file->path, r.first_line, r.last_line);
            guint at = 0;
            while (at < places->len && strcmp(places->pdata[at], place) < 0) at++;
            g_ptr_array_insert(places, (int)at, place);
        }
        for (size_t i = 0; i < places->len; i++) g_string_append(text, places->pdata[i]);
        static const char *const kinds[] = {"exact", "renamed", "edited", "same"};
        g_string_append_printf(text, "%s\n", kinds[c->kind]);
    }
    akin_duplicates_free(found);
    return g_string_free(text, false);
}

static void expect(akin_collection *collection, const char *classes) {
    g_autofree char *found = describe(collection, (akin_duplicates_options){0}, NULL);
    assert_string_equal(found, classes);
    akin_collection_free(collection);
}

#define JAVA(name, members) TEXT_INPUT(name, "class A { " members "}")

static void each_kind_of_copy_has_its_label(G_GNUC_UNUSED void **state) {
    expect(READ(JAVA("a.java", ORIGINAL), JAVA("b.java", "/* Sums. */\n" ORIGINAL)),
           "a.java:1-10 b.java:2-11 exact\n");
    expect(READ(JAVA("a.java", ORIGINAL RENAMED)), "a.java:1-10 a.java:11-20 renamed\n");
    expect(READ(JAVA("a.java", ORIGINAL), JAVA("b.java", EDITED), JAVA("c.java", RENAMED)),
           "a.java:1-10 b.java:1-11 c.java:1-10 edited\n");
}

static void braces_around_one_statement_make_no_difference(G_GNUC_UNUSED void **state) {
#define CLIP(open, close)                                                                          \
    "int clip(int[] xs, int top) {\nint cut = 0;\nfor (int i = 0; i < xs.length; i++)" open "\n"   \
    "if (xs[i] > top)" open " xs[i] = top - cut++;" close "\nelse" open " log(xs[i], i);" close    \
    "\n" close "return cut;\n}\n"
    expect(READ(JAVA("a.java", CLIP("", "") CLIP("{", "}"))), "a.java:1-7 a.java:8-14 edited\n");
}

static void methods_of_inner_classes_are_units(G_GNUC_UNUSED void **state) {
    expect(READ(JAVA("a.java", "static class Inner { " ORIGINAL "}"),
                JAVA("b.java", "Sum make() {\n  return new Sum() {\n" RENAMED "  };\n}"),
                TEXT_INPUT("c.java", "enum E { ONE {\n" EDITED "} }")),
           "a.java:1-10 b.java:3-12 c.java:2-12 edited\n");
}

static void a_copy_within_a_copy_is_not_listed_again(G_GNUC_UNUSED void **state) {
#define MAKER "Sum make() {\n  return new Sum() {\n" ORIGINAL "  };\n}"
    expect(READ(JAVA("a.java", MAKER), JAVA("b.java", MAKER)), "a.java:1-14 b.java:1-14 exact\n");
}

static void functions_in_a_wrapper_are_units(G_GNUC_UNUSED void **state) {
    expect(READ(TEXT_INPUT(
               "a.js", "(function () {\n" RETRY("retry") "app.on('x',\n" RETRY("") ");\n})();\n")),
           "a.js:12-20 a.js:2-10 edited\n");
}

static void functions_that_no_parser_reads_are_units(G_GNUC_UNUSED void **state) {
    expect(READ(TEXT_INPUT("a.dart", ORIGINAL), TEXT_INPUT("b.dart", EDITED)),
           "a.dart:1-10 b.dart:1-11 edited\n");
    expect(READ(TEXT_INPUT("a.c", "#ifdef A\n" ORIGINAL "#else\n" EDITED "#endif\n")),
           "a.c:13-23 a.c:2-11 edited\n");
}

static void code_that_never_runs_is_part_of_its_function(G_GNUC_UNUSED void **state) {
#define EARLY                                                                                      \
    "def f(rows, key):\n    for row in rows:\n        if row[key] > limit(row, key):\n"            \
    "            drop(row, key + 1)\n    return sorted(rows, key=key)[:10]\n    a, b = rows\n    " \
    "show(a, b)\n"
    expect(READ(TEXT_INPUT("a.py", EARLY EARLY)), "a.py:1-7 a.py:8-14 exact\n");
}

static void look_alikes_are_not_findings(G_GNUC_UNUSED void **state) {
#define STORES(a, b, c, d, e)                                                                      \
    "A(int " a ", int " b ", int " c ", int " d ", int " e ") {\nthis." a " = " a ";\nthis." b     \
    " = " b ";\nthis." c " = " c ";\nthis." d " = " d ";\nthis." e " = " e ";\n}\n"
#define WRITES(a, b, c, d, e)                                                                      \
    "void save(Sink out) {\nout.put(this." a ");\nout.put(this." b ");\nout.put(this." c ");\n"    \
    "out.put(this." d ");\nout.put(this." e ");\n}\n"
#define PASSES(type)                                                                               \
    "long sum(" type "[] items, int from, int to, boolean strict, Mode mode) {\nreturn sum(\n"     \
    "wrap(items), from, to,\nstrict, mode, null, Limits.NONE, Units." type "s);\n}\n"
    expect(READ(JAVA("a.java", STORES("a", "b", "c", "d", "e") WRITES("a", "b", "c", "d", "e")
                                   PASSES("Foot")),
                JAVA("b.java", STORES("p", "q", "r", "s", "t") WRITES("p", "q", "r", "s", "t"))),
           "");
}

static void a_long_row_of_stores_counts_only_as_an_exact_copy(G_GNUC_UNUSED void **state) {
#define RESET(name)                                                                                \
    "void " name "() {\nthis.a = 1;\nthis.b = true;\nthis.c = -1;\nthis.d = null;\n"               \
    "this.e = 2.5;\nthis.f = \"\";\nthis.g = 0;\nthis.h = false;\n}\n"
    expect(READ(JAVA("a.java", RESET("reset")), JAVA("b.java", RESET("reset")),
                JAVA("c.java", RESET("clear"))),
           "a.java:1-10 b.java:1-10 exact\n");
}

static void a_body_that_repeats_itself_may_be_copied_in_its_file(G_GNUC_UNUSED void **state) {
#define SUBTRACT(name, t)                                                                          \
    "public Time " name "(Time " t ") {\nif (this.s != 0) {\n" t " = " t ".minus(this.s, S);\n}\n" \
    "if (this.n != 0) {\n" t " = " t ".minus(this.n, N);\n}\nreturn " t ";\n}\n"
    expect(READ(JAVA("a.java", SUBTRACT("from", "time") SUBTRACT("before", "end"))),
           "a.java:1-9 a.java:10-18 renamed\n");
}

static void a_short_copy_may_lack_a_block(G_GNUC_UNUSED void **state) {
#define SETS(check)                                                                                \
    "void set_size(struct pack *pack, struct entry *e, long size) {\n"                             \
    "if (size < pack->limit) {\ne->size = size;\ne->valid = 1;\n} else {\ne->valid = 0;\n" check   \
    "}\n}\n"
    expect(READ(TEXT_INPUT("a.c", SETS("if (slow_size(pack, e) != size)\nBUG(\"size\");\n")),
                TEXT_INPUT("b.c", SETS(""))),
           "a.c:1-10 b.c:1-8 edited\n");
}

static void idioms_are_not_findings_where_many_have_them(G_GNUC_UNUSED void **state) {
#define COPIES(first)                                                                              \
    "int[] copy(int[] from) {\n" first "int[] to = new int[from.length];\n"                        \
    "for (int i = 0; i < from.length; i++)\nto[i] = from[i];\nreturn to;\n}\n"
    put_text("tree/a.java", "class A { " COPIES("") "}");
    put_text("tree/b.java", "class A { " COPIES("check();\n") "}");
    expect(READ({AKIN_INPUT_FILES, .path = "tree"}), "tree/a.java:1-6 tree/b.java:1-7 edited\n");
    for (int i = 0; i < 8; i++) {
        g_autofree char *path = g_strdup_printf("tree/%d.java", i);
        g_autofree char *code =
            g_strdup_printf("class A { " COPIES("n %c= 2;\n") "}", "+-*/%&|^"[i]);
        put_text(path, code);
    }
    expect(READ({AKIN_INPUT_FILES, .path = "tree"}), "");
}

static void marked_functions_are_not_findings(G_GNUC_UNUSED void **state) {
    expect(READ(JAVA("a.java", ORIGINAL "// CPD-OFF\n" ORIGINAL "// CPD-ON\n")), "");
}

static akin_collection *read_ports(void) {
    return READ({AKIN_INPUT_FILES, .path = AKIN_TESTS_DIR "/../examples/ports"});
}

static void twins_are_found_across_languages(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) ports = read_ports();
    g_autofree char *found = describe(ports, (akin_duplicates_options){0}, NULL);
    g_autoptr(GRegex) folders = g_regex_new("[^ \n]*/", 0, 0, NULL);
    g_autofree char *brief = g_regex_replace_literal(folders, found, -1, 0, "", 0, NULL);
    assert_contains(brief, "Sieve.java:5-16 primes.py:1-9 same\n");
    assert_contains(brief, "levenshtein.go:4-23 distance.py:1-9 same\n");
    assert_contains(brief, "dates.go:3-5 Calendar.java:2-6 same\n");
    assert_lacks(brief, "tally");
    g_autofree char *strict = describe(ports, (akin_duplicates_options){0},
                                       &(akin_options){.has_threshold = true, .threshold = 0.98});
    assert_string_equal(strict, "");
}

#define DISTANCE_BY_ROWS                                                                           \
    "def edit_distance(a, b):\n"                                                                   \
    "    previous = list(range(len(b) + 1))\n"                                                     \
    "    for i in range(1, len(a) + 1):\n"                                                         \
    "        current = [i]\n"                                                                      \
    "        for j in range(1, len(b) + 1):\n"                                                     \
    "            cost = 0 if a[i - 1] == b[j - 1] else 1\n"                                        \
    "            current.append(min(previous[j] + 1, current[j - 1] + 1, previous[j - 1] + "       \
    "cost))\n"                                                                                     \
    "        previous = current\n"                                                                 \
    "    return previous[-1]\n"
#define DISTANCE_BY_TABLE                                                                          \
    "def levenshtein(s, t):\n"                                                                     \
    "    m, n = len(s), len(t)\n"                                                                  \
    "    table = [[0] * (n + 1) for _ in range(m + 1)]\n"                                          \
    "    for i in range(m + 1):\n"                                                                 \
    "        table[i][0] = i\n"                                                                    \
    "    for j in range(n + 1):\n"                                                                 \
    "        table[0][j] = j\n"                                                                    \
    "    for i in range(1, m + 1):\n"                                                              \
    "        for j in range(1, n + 1):\n"                                                          \
    "            if s[i - 1] == t[j - 1]:\n"                                                       \
    "                table[i][j] = table[i - 1][j - 1]\n"                                          \
    "            else:\n"                                                                          \
    "                table[i][j] = 1 + min(table[i - 1][j], table[i][j - 1], table[i - 1][j - "    \
    "1])\n"                                                                                        \
    "    return table[m][n]\n"

static void twins_are_found_within_a_language(G_GNUC_UNUSED void **state) {
    expect(READ(TEXT_INPUT("a.py", DISTANCE_BY_ROWS), TEXT_INPUT("b.py", DISTANCE_BY_TABLE EARLY)),
           "a.py:1-9 b.py:1-14 same\n");
}

enum { TREE_FILES = 40, STATEMENTS = 12 };

static char *random_statement(GRand *chance, const char *prefix) {
    static const char *const forms[] = {"$ = $ + @($, $)", "$[$] = @($) * $", "$.@($ - $)",
                                        "$ -= $ % @($)",   "if $ > $: @($)",  "$, $ = @($[$:])",
                                        "assert @($) != $"};
    GString *line = g_string_new("    ");
    for (const char *c = forms[g_rand_int_range(chance, 0, G_N_ELEMENTS(forms))]; *c; c++) {
        if (*c == '$') g_string_append_printf(line, "%s%d", prefix, g_rand_int_range(chance, 0, 8));
        if (*c == '@') g_string_append_printf(line, "call%d", g_rand_int_range(chance, 0, 500));
        if (*c != '$' && *c != '@') g_string_append_c(line, *c);
    }
    return g_string_free(g_string_append_c(line, '\n'), false);
}

/* The copy has other variables, and three statements inserted, deleted or moved. */
static void put_function(uint32_t seed, bool is_copy) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < STATEMENTS; i++)
        g_ptr_array_add(lines, random_statement(chance, is_copy ? "w" : "v"));
    for (int i = 0; is_copy && i < 3; i++) {
        int edit = g_rand_int_range(chance, 0, 3),
            from = g_rand_int_range(chance, 0, (int)lines->len);
        g_autofree char *line =
            edit ? g_ptr_array_steal_index(lines, from) : random_statement(chance, "w");
        if (edit != 1)
            g_ptr_array_insert(lines, g_rand_int_range(chance, 0, (int)lines->len),
                               g_steal_pointer(&line));
    }
    g_autoptr(GString) code = g_string_new(is_copy ? "def g():\n" : "def f():\n");
    for (size_t i = 0; i < lines->len; i++) g_string_append(code, lines->pdata[i]);
    g_autofree char *path = g_strdup_printf("tree/%02u%s.py", seed, is_copy ? "b" : "a");
    put_text(path, code->str);
}

static akin_collection *read_tree(void) {
    for (uint32_t i = 0; i < 2 * TREE_FILES; i++) put_function(i / 2, i % 2);
    return READ({AKIN_INPUT_FILES, .path = "tree"});
}

static void edited_copies_are_each_paired_with_their_original(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) tree = read_tree();
    g_autofree char *found =
        describe(tree, (akin_duplicates_options){0}, &(akin_options){.jobs = 1});
    g_auto(GStrv) classes = g_strsplit(found, "\n", 0);
    assert_int_equal(g_strv_length(classes), TREE_FILES + 1);
    for (size_t i = 0; i < TREE_FILES; i++)
        assert_true(g_regex_match_simple("^(tree/\\d+)a\\S+ \\1b\\S+ edited$", classes[i], 0, 0));
    g_autofree char *again =
        describe(tree, (akin_duplicates_options){0}, &(akin_options){.jobs = 5});
    assert_string_equal(again, found);
}

static void damage_cache(GRand *chance) {
    g_autoptr(GDir) listing = g_dir_open("cache", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename("cache", name, NULL), *bytes = NULL;
        size_t length;
        if (!g_file_get_contents(path, &bytes, &length, NULL) || !length) continue;
        for (int flips = g_rand_int_range(chance, 0, 30); flips; flips--)
            bytes[g_rand_int_range(chance, 0, (int)length)] ^= 64;
        if (g_rand_boolean(chance)) length = g_rand_int_range(chance, 0, (int)length);
        put_bytes(path, bytes, length);
    }
}

/* With no rows, it knows no feature. */
static void write_other_model(void) {
    model m;
    assert_int_equal(model_open(&m, NULL, NULL), AKIN_OK);
    model_header header = {0};
    g_autofree uint32_t *buckets = buckets_for(NULL, 0);
    model empty = {&header, {buckets, m.index.keys}, .rows = m.rows};
    assert_int_equal(model_write(&empty, "other.model", NULL), AKIN_OK);
    model_close(&m);
}

static void no_cache_changes_a_result(G_GNUC_UNUSED void **state) {
    write_other_model();
    g_autoptr(GRand) chance = g_rand_new_with_seed(5);
    g_autoptr(akin_collection) tree = read_tree(), ports = read_ports();
    g_autoptr(akin_collection) as_java = READ(TEXT_INPUT("a.java", ORIGINAL EDITED));
    g_autoptr(akin_collection) as_python = READ(TEXT_INPUT("a.py", ORIGINAL EDITED));
    const akin_collection *collections[] = {tree, ports, ports, as_java, as_python};
    for (int round = 0; round < 60; round++) {
        const akin_collection *c =
            collections[g_rand_int_range(chance, 0, G_N_ELEMENTS(collections))];
        akin_options options = {.model = g_rand_boolean(chance) ? "other.model" : NULL};
        akin_duplicates_options wanted = {.least_tokens = g_rand_boolean(chance) ? 0 : 100};
        g_autofree char *right = describe(c, wanted, &options);
        if (round % 4 == 3) damage_cache(chance);
        wanted.cache = "cache";
        g_autofree char *cached = describe(c, wanted, &options);
        assert_string_equal(cached, right);
    }
}

static char *describe_pairs(const akin_collection *functions, akin_options options) {
    options.question = AKIN_DOES_IT_DO_THE_SAME;
    g_autoptr(akin_result) result = NULL;
    assert_int_equal(akin_check(&result, functions, &options, NULL), AKIN_OK);
    size_t count;
    const akin_submission *all = akin_collection_submissions(functions, &count);
    GString *text = g_string_new(NULL);
    akin_pair p;
    for (uint64_t cursor = 0; akin_result_next(&p, result, &cursor);)
        g_string_append_printf(text, "%s %s %d\n", all[p.a].name, all[p.b].name, p.flagged);
    return g_string_free(text, false);
}

static void a_check_ranks_pairs_of_functions(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) files =
        READ(JAVA("a.java", ORIGINAL EDITED), TEXT_INPUT("b.js", RETRY("f")));
    g_autoptr(akin_collection) functions = NULL;
    assert_int_equal(akin_collection_functions(&functions, files, NULL, NULL, NULL), AKIN_OK);
    g_autofree char *all =
        describe_pairs(functions, (akin_options){.method = "functions", .select = AKIN_SELECT_ALL});
    assert_true(g_str_has_prefix(all, "a.java:1-10 a.java:11-21 1\n"));
    assert_contains(all, "a.java:1-10 b.js:1-9 0\n");
    g_autofree char *best =
        describe_pairs(functions, (akin_options){.select = AKIN_SELECT_TOP, .top = 1});
    assert_true(g_str_has_prefix(best, "a.java:1-10 a.java:11-21 "));
}

static void a_file_of_pairs_names_any_lines(G_GNUC_UNUSED void **state) {
    put_text("src/a.py", EARLY DISTANCE_BY_ROWS);
    put_text("src/b.py", DISTANCE_BY_TABLE);
    g_autoptr(akin_collection) files = READ({AKIN_INPUT_FILES, .path = "src"});
    static const char *const texts[] = {"a.py:8-16\tb.py\na.py:2-5\tb.py:1-13\n",
                                        "a.py:8-17\tb.py\n", "a.py:9-8\tb.py\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        put_text("pairs.tsv", texts[i]);
        akin_pair_file *named;
        assert_int_equal(akin_pair_file_read(&named, "pairs.tsv", NULL), AKIN_OK);
        g_autoptr(akin_collection) functions = NULL;
        assert_int_equal(akin_collection_functions(&functions, files, NULL,
                                                   &(akin_options){.named = named}, NULL),
                         AKIN_OK);
        akin_labels *labels;
        assert_int_equal(akin_labels_find(&labels, named, functions, false, NULL),
                         i ? AKIN_EINVAL : AKIN_OK);
        akin_pair_file_free(named);
        if (i) continue;
        g_autofree char *found =
            describe_pairs(functions, (akin_options){.method = "functions",
                                                     .select = AKIN_SELECT_PAIRS,
                                                     .pairs = labels->pairs,
                                                     .pair_count = labels->count});
        assert_string_equal(found, "a.py:8-16 b.py 1\na.py:2-5 b.py:1-13 0\n");
        akin_labels_free(labels);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_kind_of_copy_has_its_label),
    cmocka_unit_test(braces_around_one_statement_make_no_difference),
    cmocka_unit_test(methods_of_inner_classes_are_units),
    cmocka_unit_test(a_copy_within_a_copy_is_not_listed_again),
    cmocka_unit_test(functions_in_a_wrapper_are_units),
    cmocka_unit_test(functions_that_no_parser_reads_are_units),
    cmocka_unit_test(code_that_never_runs_is_part_of_its_function),
    cmocka_unit_test(look_alikes_are_not_findings),
    cmocka_unit_test(a_long_row_of_stores_counts_only_as_an_exact_copy),
    cmocka_unit_test(a_body_that_repeats_itself_may_be_copied_in_its_file),
    cmocka_unit_test(a_short_copy_may_lack_a_block),
    scratch_test(idioms_are_not_findings_where_many_have_them),
    cmocka_unit_test(marked_functions_are_not_findings),
    cmocka_unit_test(twins_are_found_across_languages),
    cmocka_unit_test(twins_are_found_within_a_language),
    scratch_test(edited_copies_are_each_paired_with_their_original),
    scratch_test(no_cache_changes_a_result),
    cmocka_unit_test(a_check_ranks_pairs_of_functions),
    scratch_test(a_file_of_pairs_names_any_lines),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
