/* Duplicated fragments: what is found, how it is labelled, and what is kept quiet. */
#include "support.h"

#include <akin/duplicates.h>

typedef struct {
    GArray *inputs;
    GPtrArray *texts;
    akin_collection *collection;
    akin_duplicates *found;
} tree;

static void tree_clear(tree *t) {
    akin_duplicates_free(t->found);
    akin_collection_free(t->collection);
    if (t->inputs) g_array_unref(t->inputs);
    if (t->texts) g_ptr_array_unref(t->texts);
    *t = (tree){0};
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tree, tree_clear)

/* The tree owns the text. */
static char *keep(tree *t, char *text) {
    if (!t->texts) t->texts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(t->texts, text);
    return text;
}

#define TEXT(t, ...) keep(t, g_strdup_printf(__VA_ARGS__))

static void add(tree *t, const char *path, const char *text) {
    if (!t->inputs) t->inputs = g_array_new(false, false, sizeof(akin_input));
    akin_input input = TEXT_INPUT(path, text);
    input.role = AKIN_INPUT_FILES;
    input.keep = AKIN_KEEP_GENERATED;
    g_array_append_val(t->inputs, input);
}

static const akin_duplicates *search_with(tree *t, akin_duplicates_options wanted, unsigned jobs) {
    akin_duplicates_free(t->found);
    if (!t->collection)
        t->collection = read_inputs(&g_array_index(t->inputs, akin_input, 0), t->inputs->len);
    akin_error err;
    if (akin_duplicates_find(&t->found, t->collection, &wanted, &(akin_options){.jobs = jobs},
                             &err))
        fail_msg("%s", err.message);
    return t->found;
}

static const akin_duplicates *search(tree *t) {
    return search_with(t, (akin_duplicates_options){AKIN_UNIT_FRAGMENT, .list_left_out = true}, 0);
}

/* A line "KIND PATH:FIRST-LAST..." for each class. */
static const char *describe(tree *t, const akin_duplicates *found) {
    static const char *const kinds[] = {"exact", "renamed", "edited", "same"};
    GString *text = g_string_new(NULL);
    for (const akin_clone_class *c = found->classes; c < found->classes + found->class_count; c++) {
        g_string_append_printf(text, "%s%s%s", c->in_tests ? "test " : "",
                               c->unit == AKIN_UNIT_FUNCTION ? "function " : "", kinds[c->kind]);
        for (size_t i = 0; i < c->clone_count; i++) {
            const akin_region *r = &c->clones[i].region;
            g_string_append_printf(text, " %s:%u-%u", r->file->path, r->first_line, r->last_line);
        }
        g_string_append_c(text, '\n');
    }
    return keep(t, g_string_free(text, false));
}

#define assert_finds(t, expected) assert_string_equal(describe(t, search(t)), expected)

/* The rules that leave out some of a line of a file, each followed by a space. */
static const char *rules_at(tree *t, const char *path, uint32_t line) {
    const char *rules = "";
    for (size_t i = 0; i < t->found->left_out_count; i++) {
        const akin_left_out *l = &t->found->left_out[i];
        if (strcmp(l->region.file->path, path) == 0 && l->region.first_line <= line &&
            line <= l->region.last_line)
            rules = TEXT(t, "%s%s ", rules, akin_quiet_rule_name(l->rule));
    }
    return rules;
}

static const char *shown(tree *t, size_t class, size_t clone) {
    const akin_region *r = &t->found->classes[class].clones[clone].region;
    return keep(t, g_strndup(r->file->text + r->start, r->end - r->start));
}

/* Lines of 12 tokens or more that most languages can lex. Different seeds give unrelated ones.
 * The names of variables start with `name`. */
static const char *statements(tree *t, uint32_t seed, int lines, const char *name) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *text = g_string_new(NULL);
    for (int line = 0; line < lines; line++) {
        g_string_append_printf(text, "%s%d = f%u_%d(%s0)", name, line % 7, seed, line, name);
        for (int n = g_rand_int_range(random, 3, 6); n; n--) {
            static const char *const operators[] = {"+", "-", "*", "==", "<", "^", "&&", "!="};
            const char *op = operators[g_rand_int_range(random, 0, G_N_ELEMENTS(operators))];
            const char *prefix = g_rand_boolean(random) ? name : "";
            g_string_append_printf(text, " %s %s%d", op, prefix, g_rand_int_range(random, 0, 7));
        }
        g_string_append(text, ";\n");
    }
    return keep(t, g_string_free(text, false));
}

static const char *replaced(tree *t, const char *text, const char *old, const char *new,
                            unsigned limit) {
    GString *copy = g_string_new(text);
    assert_true(g_string_replace(copy, old, new, limit));
    return keep(t, g_string_free(copy, false));
}

/* `middle` from line 4 on, among unrelated lines. */
static void add_among(tree *t, const char *path, const char *middle) {
    uint32_t seed = g_str_hash(path);
    add(t, path,
        TEXT(t, "%s%s%s", statements(t, seed, 3, "p"), middle, statements(t, seed + 1, 3, "q")));
}

static void add_both(tree *t, const char *extension, const char *a, const char *b) {
    add_among(t, TEXT(t, "a.%s", extension), a);
    add_among(t, TEXT(t, "b.%s", extension), b);
}

static void every_language_has_exact_renamed_and_edited_copies(void **state) {
    (void)state;
    const akin_language *lang;
    for (size_t i = 0; (lang = akin_language_at(i)); i++) {
        const char *extension = lang->extensions[0];
        if (!extension) continue;
        g_auto(tree) t = {0};
        add_both(&t, extension, statements(&t, 1, 8, "x"), statements(&t, 1, 8, "x"));
        add_among(&t, TEXT(&t, "c.%s", extension), statements(&t, 2, 9, "x"));
        add_among(&t, TEXT(&t, "d.%s", extension), statements(&t, 2, 9, "other"));
        const char *original = statements(&t, 3, 10, "x");
        add_among(&t, TEXT(&t, "e.%s", extension), original);
        add_among(&t, TEXT(&t, "f.%s", extension),
                  replaced(&t, original, "x5 = f", "x1 = g(x2);\nx5 = f", 1));
        const char *expected =
            "edited e.?:4-13 f.?:4-14\nrenamed c.?:4-12 d.?:4-12\nexact a.?:4-11 b.?:4-11\n";
        assert_finds(&t, replaced(&t, expected, "?", extension, 0));
    }
}

static void layout_and_comments_leave_a_copy_exact(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = statements(&t, 1, 6, "x");
    add_both(&t, "java", code,
             replaced(&t, replaced(&t, code, "(", "(\n  ", 0), " = ", "/* is */=", 0));
    assert_finds(&t, "exact a.java:4-9 b.java:4-15\n");
    assert_int_equal(t.found->classes->clones[0].fingerprint,
                     t.found->classes->clones[1].fingerprint);
}

static void docstrings_are_comments(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *body = replaced(&t, statements(&t, 1, 6, "x"), "\n", "\n    ", 0);
    add(&t, "a.py", TEXT(&t, "def f(x0):\n    '''One.'''\n    %s", body));
    add(&t, "b.py", TEXT(&t, "def f(x0):\n    %s", body));
    assert_finds(&t, "exact a.py:1-8 b.py:1-7\n");
}

static void a_renaming_that_is_not_consistent_is_an_edit(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    add_both(&t, "c", statements(&t, 1, 10, "x"),
             replaced(&t, statements(&t, 1, 10, "y"), "f1_5(y0)", "f1_5(y1)", 1));
    assert_finds(&t, "edited a.c:4-13 b.c:4-13\n");
    float score = t.found->classes->clones[1].score;
    assert_true(score > 0.5 && score < 1);
}

static void one_shape_with_other_calls_is_a_coincidence(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code =
        "x = @open(path, 0);\nif (!x) return fail(path);\ny = x->size + 1;\n"
        "copy(out, x->data, y);\nwhile (@busy(x)) @wait(x, y);\nreturn @close(x) && y;\n";
    add_both(&t, "c", replaced(&t, code, "@", "file_", 0), replaced(&t, code, "@", "lock_", 0));
    assert_finds(&t, "");
    assert_string_equal(rules_at(&t, "b.c", 5), "coincidence ");
}

static void a_long_copy_is_found_whatever_was_renamed(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = "x = @open(path, 0);\nif (!x) return @fail(path);\ny = x->@size + 1;\n"
                       "@copy(out, x->@data, y);\nwhile (@busy(x)) @wait(x, y);\n"
                       "if (x->@owner != @SELF) @grant(x, @SELF);\nz = @sum(out) % @PRIME;\n"
                       "return @close(x) && z;\n";
    add_both(&t, "c", replaced(&t, code, "@", "file_", 0), replaced(&t, code, "@", "Other", 0));
    assert_finds(&t, "renamed a.c:4-11 b.c:4-11\n");
}

static void a_short_copy_is_found_if_no_term_is_kept(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = "x = @open(path, \"@\");\nif (!x) return @fail(path);\ny = x->@size + 1;\n"
                       "@copy(out, x->@data, y);\nreturn @close(x) && y;\ny *= 2;\n";
    add_both(&t, "c", replaced(&t, code, "@", "file_", 0), replaced(&t, code, "@", "other", 0));
    assert_finds(&t, "renamed a.c:4-9 b.c:4-9\n");
}

static void one_changed_call_makes_no_coincidence(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = "n = strtoimax(text, &end, 0);\nif (errno == ERANGE) return 0;\n"
                       "if (end == text) return fail(text);\nfactor = unit_of(end);\n"
                       "*out = n * factor + offset(text) - 1 - shift;\n";
    add_both(&t, "c", code, replaced(&t, code, "strtoimax", "strtoumax", 1));
    assert_finds(&t, "renamed a.c:4-8 b.c:4-8\n");
}

/* Two scripts with `line` amid `around` statements on each side, and `a` and `b` for each @. */
static void assert_line_finds(const char *line, int around, const char *a, const char *b,
                              const char *expected) {
    g_auto(tree) t = {0};
    const char *code =
        TEXT(&t, "%s%s\n%s", statements(&t, 1, around, "x"), line, statements(&t, 2, around, "x"));
    add_both(&t, "js", replaced(&t, code, "@", a, 0), replaced(&t, code, "@", b, 0));
    assert_finds(&t, expected);
}

static void a_keyword_that_names_a_property_may_be_renamed(void **state) {
    (void)state;
    assert_line_finds("cache.@(x0, {@: [...x1]});", 4, "export", "send",
                      "renamed a.js:4-12 b.js:4-12\n");
}

static void a_statement_in_another_block_is_an_edit(void **state) {
    (void)state;
    const char *code = "def total(rows, limit):\n\tsum = start(rows)\n\tfor row in rows:\n"
                       "\t\tif row.size > limit:\n\t\t\tlog(row,\n@limit - 1)\n"
                       "\t\tsum += row.size * rate(row)\n#flush(sum)\n\treturn round(sum, 2)\n";
    for (akin_unit unit = AKIN_UNIT_FUNCTION; unit <= AKIN_UNIT_FRAGMENT; unit *= 2) {
        for (int is_moved = 0; is_moved < 2; is_moved++) {
            g_auto(tree) t = {0};
            add(&t, "a.py", replaced(&t, replaced(&t, code, "#", "\t", 0), "@", "", 0));
            const char *copy = replaced(&t, code, "#", is_moved ? "\t\t" : "\t", 0);
            add(&t, "b.py", replaced(&t, replaced(&t, copy, "@", "\t", 0), "\t", "  ", 0));
            const akin_duplicates *found =
                search_with(&t, (akin_duplicates_options){.units = unit}, 0);
            assert_int_equal(found->class_count, 1);
            const akin_clone *clones = found->classes->clones;
            assert_int_equal(found->classes->kind, is_moved ? AKIN_CLONE_EDITED : AKIN_CLONE_EXACT);
            assert_int_equal(clones[0].fingerprint != clones[1].fingerprint, is_moved);
        }
    }
}

static void a_copied_file_is_one_finding(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *first = TEXT(&t, "void f(int x0) {\n%s}\n", statements(&t, 1, 8, "x"));
    const char *code = TEXT(&t, "%sint count;\nvoid g(int x0) {\n%s}\nvoid h(int x0) {\n%s}\n",
                            first, statements(&t, 2, 8, "x"), statements(&t, 3, 8, "x"));
    add(&t, "a.c", code);
    add(&t, "b.c", TEXT(&t, "#include <other.h>\n%s", replaced(&t, code, "x", "y", 0)));
    add(&t, "c.c", first);
    const char *found = describe(&t, search_with(&t, (akin_duplicates_options){0}, 0));
    assert_int_equal(t.found->class_count, 2);
    assert_contains(found, "renamed a.c:1-31 b.c:2-32\nfunction renamed ");
    assert_int_equal(t.found->classes[1].clone_count, 3);
    assert_int_equal(t.found->files->duplicated_lines, 31);
}

static void a_function_keeps_its_name_after_one_that_has_no_end(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = TEXT(&t, "int common(int x0) {\n%s}\n", statements(&t, 1, 8, "x"));
    add(&t, "a.c", TEXT(&t, "int step(int x0) {\n  if (x0) {\n  x0++;\n}\n%s}\n", code));
    add(&t, "b.c", code);
    const akin_duplicates *found = search_with(&t, (akin_duplicates_options){0}, 0);
    assert_int_equal(found->class_count, 1);
    for (size_t i = 0; i < 2; i++)
        assert_string_equal(found->classes->clones[i].function, "common");
}

static void the_same_calls_on_other_data_are_a_coincidence(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = "if (mask & BIT)\nif (!((w[@1] ^ (w[@2] >> 25)) & (1 << 3)) ||\n"
                       "!((w[@3] ^ (w[@4] << 2)) & (1 << 30)) ||\n((w[@5] ^ w[@6]) & (1 << 6)))\n"
                       "mask &= ~BIT;\ncount(mask, w, BIT);\n";
    add_both(&t, "c", replaced(&t, code, "@", "3", 0), replaced(&t, code, "@", "4", 0));
    assert_finds(&t, "");
    assert_string_equal(rules_at(&t, "b.c", 6), "coincidence ");
}

static void a_row_of_tiny_functions_that_differ_is_no_finding(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = "int open(Url u, Sink s) {\nif (u == null) throw new Bad(@);\n"
                       "return this.parse(new Input(u), s);\n}\n"
                       "int read(Url u) {\nwhile (!u.ready()) u.wait(@);\n"
                       "return u.size() * u.rate() + 1;\n}\n";
    add_both(&t, "java", replaced(&t, code, "@", "1", 0), replaced(&t, code, "@", "2", 0));
    assert_finds(&t, "");
    assert_string_equal(rules_at(&t, "b.java", 5), "declarations ");
}

static void a_trailing_comma_is_layout(void **state) {
    (void)state;
    assert_line_finds("show(x1, x2@);", 3, "", ", // Last.\n", "exact a.js:4-10 b.js:4-11\n");
}

static void subscripts_make_no_table(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    add(&t, "a.c", "merge(a, b, c[0], c[1], c[2], c[3], d, e, f);\n");
    search(&t);
    assert_int_equal(t.found->left_out_count, 0);
}

static void other_families_are_not_compared(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *const paths[] = {"a.c", "b.cpp", "c.java", "d.java", "e.go"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        add_among(&t, paths[i], statements(&t, 1, 6, "x"));
    assert_finds(&t, "exact a.c:4-9 b.cpp:4-9\nexact c.java:4-9 d.java:4-9\n");
}

static void the_least_size_can_be_set(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    add_both(&t, "c", statements(&t, 1, 2, "x"), statements(&t, 1, 2, "x"));
    assert_finds(&t, "");
    assert_string_equal(rules_at(&t, "a.c", 4), "short ");
    akin_duplicates_options wanted = {AKIN_UNIT_FRAGMENT, .least_tokens = 24, .least_lines = 2};
    assert_string_equal(describe(&t, search_with(&t, wanted, 1)), "exact a.c:4-5 b.c:4-5\n");
    wanted.least_lines = 3;
    assert_int_equal(search_with(&t, wanted, 1)->class_count, 0);
    wanted = (akin_duplicates_options){AKIN_UNIT_FRAGMENT, .least_tokens = 1, .least_lines = 1};
    assert_contains(describe(&t, search_with(&t, wanted, 1)), "a.c:4-5");
    wanted.least_tokens = UINT32_MAX;
    assert_int_equal(search_with(&t, wanted, 1)->class_count, 0);
}

static void the_text_shown_is_the_text_matched(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = TEXT(&t, "%sshow(`two\nlines of %0300d é`)", statements(&t, 1, 5, "x"), 0);
    add(&t, "a.js", TEXT(&t, "while (größe) ; %s; if (a) b;\n", code));
    add(&t, "b.js", TEXT(&t, "\n%s;", code));
    assert_finds(&t, "exact a.js:1-7 b.js:2-8\n");
    for (size_t i = 0; i < 2; i++) assert_string_equal(shown(&t, 0, i), TEXT(&t, "%s;", code));
    assert_int_equal(t.found->classes->clones[0].region.first_column, 17);
    assert_int_equal(t.found->classes->clones[0].region.last_column, 314);
}

static void a_fragment_does_not_straddle_blocks(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *shared =
        TEXT(&t, "%s}\nvoid g() {\n%s", statements(&t, 1, 7, "x"), statements(&t, 2, 6, "x"));
    for (uint32_t i = 0; i < 2; i++)
        add(&t, i ? "b.c" : "a.c",
            TEXT(&t, "void f() {\n%s%s%s}\n", statements(&t, 10 + i, 9, "p"), shared,
                 statements(&t, 20 + i, 9, "p")));
    assert_finds(&t, "exact a.c:11-17 b.c:11-17\nexact a.c:20-25 b.c:20-25\n");
}

static void an_exact_copy_that_ends_within_a_block_is_shown_with_its_rest(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *head = TEXT(&t, "if (ready(x)) {\n%swhile (more(x)) {\n%s",
                            statements(&t, 1, 2, "x"), statements(&t, 2, 2, "x"));
    add_both(&t, "c", TEXT(&t, "%sa++; b++; c++; d++;\n}\n}\n", head), TEXT(&t, "%s}\n}\n", head));
    assert_finds(&t, "edited a.c:4-12 b.c:4-11\n");
}

static void a_fragment_does_not_run_from_within_one_case_into_the_next(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *shared =
        TEXT(&t, "%scase 2:\n%s}\n", statements(&t, 1, 1, "x"), statements(&t, 2, 6, "x"));
    add_both(&t, "go", TEXT(&t, "switch a {\ncase 1:\n%s%s", statements(&t, 3, 4, "p"), shared),
             TEXT(&t, "switch b {\ncase 1:\n%s%s", statements(&t, 4, 4, "p"), shared));
    assert_finds(&t, "exact a.go:11-17 b.go:11-17\n");
}

static void no_fragment_repeats_a_reported_function(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *body = statements(&t, 1, 14, "x"), *part = statements(&t, 2, 6, "x");
    add(&t, "a.c",
        TEXT(&t, "void f(int x0) {\n%s}\nvoid g() {\n%s%s}\n", body, part,
             statements(&t, 3, 20, "p")));
    add(&t, "b.c",
        TEXT(&t, "void f(int x0) {\n%s}\nvoid h() {\n%s%s}\n", body, part,
             statements(&t, 4, 20, "p")));
    const akin_duplicates *found = search_with(&t, (akin_duplicates_options){0}, 0);
    assert_string_equal(describe(&t, found),
                        "function exact a.c:1-16 b.c:1-16\nexact a.c:18-23 b.c:18-23\n");
    assert_string_equal(found->classes[1].clones[1].function, "h");
}

static void a_part_of_a_reported_function_is_listed_for_a_third_copy(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *part = statements(&t, 1, 6, "x");
    const char *function = TEXT(&t, "void f(int x0) {\n%s%s}\n", part, statements(&t, 2, 20, "x"));
    add(&t, "a.c", function);
    add(&t, "b.c", function);
    add(&t, "c.c", TEXT(&t, "void g() {\n%s%s}\n", statements(&t, 3, 9, "p"), part));
    assert_string_equal(describe(&t, search_with(&t, (akin_duplicates_options){0}, 0)),
                        "function exact a.c:1-28 b.c:1-28\nexact a.c:2-7 b.c:2-7 c.c:11-16\n");
}

static void blocks_by_indentation_are_whole(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *body = replaced(&t, statements(&t, 1, 6, "x"), ";\n", "\n  ", 0);
    add_both(&t, "rb", TEXT(&t, "while x\n  %sp x\nend\n", body),
             TEXT(&t, "while x\n  %sp x\nend\n", body));
    assert_finds(&t, "exact a.rb:4-12 b.rb:4-12\n");
}

static void many_copies_are_one_class(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    for (int i = 0; i < 200; i++)
        add_among(&t, TEXT(&t, "f%03d.go", i),
                  statements(&t, 1, 8, i % 2 ? "x" : TEXT(&t, "v%d_", i)));
    assert_int_equal(search(&t)->class_count, 1);
    assert_int_equal(t.found->classes->clone_count, 200);
    assert_int_equal(t.found->classes->lines_saved, 199 * 8);
}

static void a_part_is_listed_again_only_if_it_has_more_copies(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *part = statements(&t, 1, 6, "x"),
               *whole = TEXT(&t, "%s%s", part, statements(&t, 2, 20, "x"));
    add_both(&t, "c", whole, whole);
    add(&t, "c.c", TEXT(&t, "%s%s", statements(&t, 9, 40, "p"), part));
    assert_finds(&t, "exact a.c:4-29 b.c:4-29\nexact a.c:4-9 b.c:4-9 c.c:41-46\n");
    const akin_file_measures *a = t.found->files, *c = a + 2;
    assert_int_equal(a->lines, 32);
    assert_int_equal(a->duplicated_lines, 26);
    assert_int_equal(a->duplicated_tokens, t.found->classes[0].clones->tokens);
    assert_int_equal(c->duplicated_lines, 6);
}

static const char *repeated(tree *t, const char *text, int times) {
    GString *all = g_string_new(NULL);
    while (times--) g_string_append(all, text);
    return keep(t, g_string_free(all, false));
}

static void columns_count_characters_in_a_long_line(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = statements(&t, 1, 6, "x");
    add_both(&t, "c", code, TEXT(&t, "/*%s*/%s", repeated(&t, "é€a", 1000), code));
    assert_finds(&t, "exact a.c:4-9 b.c:4-9\n");
    assert_int_equal(t.found->classes->clones[1].region.first_column, 3005);
}

static void neighbours_that_match_by_chance_do_not_split_a_class(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        const char *before = statements(&t, g_rand_int_range(random, 2, 8), 1, "x");
        const char *after = statements(&t, g_rand_int_range(random, 8, 14), 1, "x");
        add_among(&t, TEXT(&t, "f%03d.c", i),
                  TEXT(&t, "%s%s%s", before, statements(&t, 1, 9, "x"), after));
    }
    assert_int_equal(search(&t)->class_count, 1);
    assert_int_equal(t.found->classes->clone_count, 300);
}

static void a_block_pasted_in_a_row_is_one_class(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    add_among(&t, "a.c", repeated(&t, statements(&t, 1, 6, "x"), 4));
    assert_finds(&t, "exact a.c:4-9 a.c:10-15 a.c:16-21 a.c:22-27\n");
}

static void repetitive_files_match_each_other_whole_and_never_themselves(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = repeated(&t, "sum += next(sum);\nif (sum > most) most = sum;\n", 5000);
    add(&t, "a.c", code);
    add(&t, "b.c", code);
    assert_finds(&t, "exact a.c:1-10000 b.c:1-10000\n");
}

static void a_huge_array_is_no_finding(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *row = "0x00, 0x00, 0x00, 0x1f, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,\n";
    const char *code = TEXT(&t, "const char font[] = {\n%s};\n", repeated(&t, row, 5500));
    add_both(&t, "c", code, code);
    assert_finds(&t, "");
    assert_string_equal(rules_at(&t, "a.c", 3000), "table ");
}

static void boilerplate_is_left_out_by_its_rule(void **state) {
    (void)state;
    static const struct {
        const char *extension, *before, *line, *after, *rule;
    } cases[] = {
        {"java", "", "import java.util.concurrent.Thing#;\n", "", "imports "},
        {"py", "", "from package.part# import one, two\n", "", "imports "},
        {"go", "import (\n", "    p# \"example/part#\"\n", ")\n", "imports "},
        {"c", "", "#include <library/part@.h>\n", "", "imports "},
        {"js", "", "const part# = require('./part#');\n", "", "imports "},
        {"ts", "", "export * from './part#';\n", "", "imports "},
        {"c", "/*\n", " * You may not use this file (part #) except in compliance.\n", " */\n",
         "comments "},
        {"sh", "run '\n", "  step # && other #\n", "'\n", "strings "},
        {"java", "", "if (kind == KIND_#) {\n return \"name#\"; }\n", "", "table "},
        {"s", "", "DATA primes+#(SB)/8, $0xff#\n", "", "table "},
        {"s", "", "DATA a+#(SB)/8, $-1.5\nDATA a+#(SB)/8, $.5\n", "", "table "},
        {"java", "", "p.moveTo(x(#), y(1));\np.curveTo(x(2), y(3), 4);\np.arc(5, #);\n", "",
         "table "},
        {"py", "WORDS = [\n", "    'alpha#', 'beta', 'gamma',\n", "]\n", "table "},
        {"go", "var ops = []op{\n", "{name: \"a#\", size: #, kind: Plain},\n", "}\n", "table "},
        {"java", "", "names.put(\"key#\", #);\n", "", "table "},
        {"java", "", "public int getPart#() { return this.part#; }\n", "", "accessors "},
        {"java", "", "void paint#(Graphics g,\n int x) { paint(g, x, null); }\n", "", "accessors "},
        {"java", "", "long get#() { log(\"\"); return Native.get(base + #); }\n", "", "accessors "},
        {"go", "", "func (f *F) Is#() bool { return f.flags&flag# != 0 }\n", "", "accessors "},
        {"s", "", "TEXT cas#(SB),NOSPLIT,$0\n\tJMP other#(SB)\n", "", "accessors "},
        {"cs", "", "public void Set#(int value) { part# = value; }\n", "", "accessors "},
        {"py", "", "def part#(self):\n    return self.inner.part#(self)\n", "", "accessors "},
        {"rb", "", "def part#(value)\n  inner.part#(value)\nend\n", "", "accessors "},
        {"java", "", "String[] a# = new String[] {\n\"b\", \"c\" }; ", "", "declarations "},
        {"java", "", "abstract List<Part> find#(String name, int most);\n", "", "declarations "},
        {"ts", "interface A {\n", "  part#?: Array<string>;\n", "}\n", "declarations "},
        {"py", "", "self.part# = part#\n", "", "declarations "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(tree) t = {0};
        const char *code = cases[i].before, *slot = strchr(cases[i].line, '@') ? "@" : "#";
        for (int n = 0; n < 30; n++)
            code = TEXT(&t, "%s%s", code, replaced(&t, cases[i].line, slot, TEXT(&t, "%d", n), 0));
        code = TEXT(&t, "%s%s", code, cases[i].after);
        add_both(&t, cases[i].extension, code, code);
        assert_finds(&t, "");
        assert_string_equal(rules_at(&t, TEXT(&t, "b.%s", cases[i].extension), 20), cases[i].rule);
    }
}

static void calls_that_sound_like_imports_are_code(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    add(&t, "a.js", "x = Buffer.from('a');\ny = rules.require('b');\n");
    search(&t);
    assert_int_equal(t.found->left_out_count, 0);
}

static void marks_hide_code(void **state) {
    (void)state;
    static const struct {
        const char *extension, *start, *end;
        bool hides;
    } cases[] = {
        {"java", "// CPD-OFF", "// CPD-ON", true},
        {"java", "/* tell CPD-OFF: generated */", "/* CPD-ON */", true},
        {"java", "@SuppressWarnings(\"CPD-START\")", "@SuppressWarnings({\"all\", \"CPD-END\"})",
         true},
        {"py", "# jscpd:ignore-start", "# jscpd:ignore-end", true},
        {"js", "/* akin:ignore-start */", "/* akin:ignore-end */", true},
        {"html", "<!-- jscpd:ignore-start -->", "<!-- jscpd:ignore-end -->", true},
        {"vue", "// jscpd:ignore-start", "// jscpd:ignore-end", true},
        {"php", "?><!-- jscpd:ignore-start --><?php", "?><!-- jscpd:ignore-end --><?php", true},
        {"java", "log(\"CPD-OFF\");", "log(\"CPD-ON\");", false},
        {"java", "log(\"CPD-START\");", "log(\"CPD-END\");", false},
        {"java", "// CPD-OFFSET", "// CPD-ON", false},
        {"js", "log('// akin:ignore-start');", "", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(tree) t = {0};
        const char *hidden = statements(&t, 1, 7, "x"), *after = statements(&t, 2, 6, "x");
        const char *apart = statements(&t, 3, 6, "p");
        add(&t, TEXT(&t, "a.%s", cases[i].extension),
            TEXT(&t, "%s\n%s%s\n%s%s", cases[i].start, hidden, cases[i].end, apart, after));
        add(&t, TEXT(&t, "b.%s", cases[i].extension), TEXT(&t, "%s%s", hidden, after));
        const char *found = describe(&t, search(&t));
        assert_contains(found, ":16-21");
        check_contains(found, ":2-8", !cases[i].hides, cases[i].start, __LINE__);
    }
}

static void a_mark_that_never_ends_hides_the_rest_of_its_file(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code =
        TEXT(&t, "%s// CPD-OFF\n%s", statements(&t, 1, 6, "x"), statements(&t, 2, 6, "x"));
    add_both(&t, "c", code, code);
    assert_finds(&t, "exact a.c:4-9 b.c:4-9\n");
    assert_string_equal(rules_at(&t, "a.c", 12), "marked ");
    assert_int_equal(t.found->notice_count, 2);
}

static void a_plagiarism_check_disregards_marks(void **state) {
    (void)state;
    g_autofree char *program = random_program(1, 6);
    g_autofree char *marked =
        g_strconcat("# CPD-OFF\n# jscpd:ignore-start\n# akin:ignore-start\n", program, NULL);
    g_autoptr(akin_collection) collection =
        READ(TEXT_INPUT("a.py", program), TEXT_INPUT("b.py", marked));
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_ALL);
    akin_pair pair;
    assert_true(akin_result_next(&pair, result, &(uint64_t){0}) && pair.score == 1);
}

static void tests_are_recognised_by_their_paths(void **state) {
    (void)state;
    static const char *const tests[] = {
        "src/test/java/A.java", "ATest.java",      "a_test.go",       "test_a.py",
        "lib/a.spec.ts",        "spec/a.rb",       "A.Tests/B.cs",    "x/__tests__/a.js",
        "Tests/A.swift",        "a/testdata/b.go", "t/t0001-init.sh", "t/helper/tool.c"};
    static const char *const others[] = {"contest.py", "Latest.java", "security/spec/KeySpec.java",
                                         "attestation/a.go", "testament.c"};
    g_auto(tree) t = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) add(&t, tests[i], "x\n");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) add(&t, others[i], "x = y\n");
    assert_int_equal(search(&t)->file_count, G_N_ELEMENTS(tests) + G_N_ELEMENTS(others));
    for (size_t i = 0; i < t.found->file_count; i++)
        if (t.found->files[i].is_test != (t.found->files[i].tokens == 1))
            fail_msg("%s", t.found->files[i].file->path);
}

static void classes_in_tests_come_last(void **state) {
    (void)state;
    g_auto(tree) t = {0};
    const char *code = TEXT(&t, "#[cfg(test)]\nmod tests {\n%s}\n", statements(&t, 1, 12, "x"));
    add(&t, "a.rs", TEXT(&t, "%s%s", code, statements(&t, 2, 6, "x")));
    add(&t, "b.rs", code);
    add(&t, "c.rs", statements(&t, 2, 6, "x"));
    assert_finds(&t, "exact a.rs:16-21 c.rs:1-6\ntest exact a.rs:1-15 b.rs:1-15\n");
}

static void no_code_is_an_error(void **state) {
    (void)state;
    g_autoptr(akin_collection) collection = READ(TEXT_INPUT("a.c", "/* Nothing. */\n"));
    akin_duplicates *found;
    assert_int_equal(akin_duplicates_find(&found, collection, NULL, NULL, NULL), AKIN_EEMPTY);
    assert_null(found);
}

/* Files made of a few shared blocks, in any order and depth, some of them renamed. */
static void add_jumble(tree *t, uint32_t seed, const char *extension, bool backwards) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int file = 0; file < 6; file++) {
        const char *text = "";
        int depth = 0;
        for (int n = g_rand_int_range(random, 1, 30); n; n--) {
            int pick = g_rand_int_range(random, 0, 12);
            const char *next =
                statements(t, pick, 1 + pick % 6, g_rand_boolean(random) ? "x" : "y");
            if (pick == 0 || (pick == 1 && !depth))
                next = "if (go(x)) {\n", depth++;
            else if (pick < 3 && depth)
                next = "}\n", depth--;
            text = TEXT(t, "%s%s", text, next);
        }
        add(t, TEXT(t, "%d.%s", backwards ? 5 - file : file, extension),
            TEXT(t, "%s%s", text, repeated(t, "}\n", depth)));
    }
}

static void assert_sound_copy(const akin_clone *clone, const akin_clone *previous) {
    const akin_region *r = &clone->region;
    assert_true(r->start < r->end && r->end <= r->file->length && clone->score >= 0 &&
                clone->score <= 1);
    assert_true(clone->tokens >= 50 && r->last_line - r->first_line >= 4);
    assert_true(!previous || previous->region.file != r->file || previous->region.end <= r->start);
    int depth = 0;
    for (const char *c = r->file->text + r->start; c < r->file->text + r->end; c++) {
        depth += (*c == '{' || *c == '(') - (*c == '}' || *c == ')');
        assert_true(depth >= 0);
    }
    assert_int_equal(depth, 0);
    assert_true(r->first_column == 1 && r->file->text[r->end] == '\n');
}

static void assert_totals_agree(const akin_duplicates *found, const akin_file_measures *file) {
    g_autofree bool *is_duplicated = g_new0(bool, file->lines + 1);
    uint32_t count = 0;
    for (const akin_clone_class *c = found->classes; c < found->classes + found->class_count; c++)
        for (const akin_clone *k = c->clones; k < c->clones + c->clone_count; k++)
            for (uint32_t n = k->region.first_line;
                 k->region.file == file->file && n <= k->region.last_line; n++) {
                count += !is_duplicated[n];
                is_duplicated[n] = true;
            }
    assert_int_equal(file->duplicated_lines, count);
}

static void results_are_sound_whatever_the_threads_and_names(void **state) {
    (void)state;
    size_t classes = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        g_auto(tree) t = {0};
        g_auto(tree) renamed = {0};
        const char *extension = (const char *[]){"c", "go", "py"}[seed % 3];
        add_jumble(&t, seed, extension, false);
        add_jumble(&renamed, seed, extension, true);
        akin_duplicates_options wanted = {.units = AKIN_UNIT_FRAGMENT};
        const char *alone = describe(&t, search_with(&t, wanted, 1));
        assert_string_equal(describe(&t, search_with(&t, wanted, 5)), alone);
        assert_int_equal(search(&renamed)->class_count, t.found->class_count);
        for (size_t i = 0; i < t.found->file_count; i++) {
            assert_totals_agree(t.found, &t.found->files[i]);
            assert_int_equal(t.found->files[i].duplicated_tokens,
                             renamed.found->files[5 - i].duplicated_tokens);
        }
        for (const akin_clone_class *c = t.found->classes;
             c < t.found->classes + t.found->class_count; c++, classes++) {
            assert_true(c->clone_count > 1 &&
                        (c == t.found->classes || c[-1].lines_saved >= c->lines_saved));
            for (size_t i = 0; i < c->clone_count; i++)
                assert_sound_copy(&c->clones[i], i ? &c->clones[i - 1] : NULL);
        }
    }
    assert_true(classes > 200);
}

static void broken_files_hide_no_match(void **state) {
    (void)state;
    static const char *const bits[] = {
        "(",       ")",       "{",           "}",       "[",  "]",         ";",
        "\n",      "\n  ",    ",",           "=",       "x",  "y ",        "1",
        "'s'",     "def ",    "end ",        ":",       "#",  "@",         ".",
        "return ", "import ", "// CPD-ON\n", "require", "f(", "function ", "'''d'''"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        g_auto(tree) t = {0};
        const char *extension = (const char *[]){"java", "js", "py", "rb", "rs"}[round % 5],
                   *junk = "x";
        for (int n = g_rand_int_range(random, 0, 150); n; n--)
            junk = TEXT(&t, "%s%s", bits[g_rand_int_range(random, 0, G_N_ELEMENTS(bits))], junk);
        add_both(&t, extension, statements(&t, 1, 6, "x"), statements(&t, 1, 6, "x"));
        add(&t, TEXT(&t, "c.%s", extension), repeated(&t, junk, 3));
        for (size_t from = 0; from < strlen(junk); from += 7)
            add(&t, TEXT(&t, "d%zu.%s", from, extension), junk + from);
        assert_contains(describe(&t, search(&t)),
                        TEXT(&t, "exact a.%s:4-9 b.%s:4-9\n", extension, extension));
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(every_language_has_exact_renamed_and_edited_copies),
    cmocka_unit_test(layout_and_comments_leave_a_copy_exact),
    cmocka_unit_test(docstrings_are_comments),
    cmocka_unit_test(a_renaming_that_is_not_consistent_is_an_edit),
    cmocka_unit_test(one_shape_with_other_calls_is_a_coincidence),
    cmocka_unit_test(a_long_copy_is_found_whatever_was_renamed),
    cmocka_unit_test(a_short_copy_is_found_if_no_term_is_kept),
    cmocka_unit_test(one_changed_call_makes_no_coincidence),
    cmocka_unit_test(a_keyword_that_names_a_property_may_be_renamed),
    cmocka_unit_test(a_statement_in_another_block_is_an_edit),
    cmocka_unit_test(a_copied_file_is_one_finding),
    cmocka_unit_test(a_function_keeps_its_name_after_one_that_has_no_end),
    cmocka_unit_test(the_same_calls_on_other_data_are_a_coincidence),
    cmocka_unit_test(a_row_of_tiny_functions_that_differ_is_no_finding),
    cmocka_unit_test(a_trailing_comma_is_layout),
    cmocka_unit_test(subscripts_make_no_table),
    cmocka_unit_test(other_families_are_not_compared),
    cmocka_unit_test(the_least_size_can_be_set),
    cmocka_unit_test(the_text_shown_is_the_text_matched),
    cmocka_unit_test(a_fragment_does_not_straddle_blocks),
    cmocka_unit_test(an_exact_copy_that_ends_within_a_block_is_shown_with_its_rest),
    cmocka_unit_test(a_fragment_does_not_run_from_within_one_case_into_the_next),
    cmocka_unit_test(no_fragment_repeats_a_reported_function),
    cmocka_unit_test(a_part_of_a_reported_function_is_listed_for_a_third_copy),
    cmocka_unit_test(blocks_by_indentation_are_whole),
    cmocka_unit_test(many_copies_are_one_class),
    cmocka_unit_test(a_part_is_listed_again_only_if_it_has_more_copies),
    cmocka_unit_test(columns_count_characters_in_a_long_line),
    cmocka_unit_test(neighbours_that_match_by_chance_do_not_split_a_class),
    cmocka_unit_test(a_block_pasted_in_a_row_is_one_class),
    cmocka_unit_test(repetitive_files_match_each_other_whole_and_never_themselves),
    cmocka_unit_test(a_huge_array_is_no_finding),
    cmocka_unit_test(boilerplate_is_left_out_by_its_rule),
    cmocka_unit_test(calls_that_sound_like_imports_are_code),
    cmocka_unit_test(marks_hide_code),
    cmocka_unit_test(a_mark_that_never_ends_hides_the_rest_of_its_file),
    cmocka_unit_test(a_plagiarism_check_disregards_marks),
    cmocka_unit_test(tests_are_recognised_by_their_paths),
    cmocka_unit_test(classes_in_tests_come_last),
    cmocka_unit_test(no_code_is_an_error),
    cmocka_unit_test(results_are_sound_whatever_the_threads_and_names),
    cmocka_unit_test(broken_files_hide_no_match),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
