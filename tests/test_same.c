/* "Does it do the same?" and translations, with the model that akin ships. */
#include "compare/meaning/model.h"
#include "support.h"

#include <math.h>
#include <string.h>

#define PORTS AKIN_TESTS_DIR "/../examples/ports/"
#define PORT(name) ((akin_input){.role = AKIN_INPUT_FILES, .path = PORTS name})

static akin_result *ask(const akin_collection *collection, akin_options options) {
    akin_result *result;
    akin_error err;
    if (!options.cross_language) options.question = AKIN_DOES_IT_DO_THE_SAME;
    if (akin_check(&result, collection, &options, &err)) fail_msg("%s", err.message);
    return result;
}

static size_t flagged_in(const akin_collection *collection, akin_options options) {
    g_autoptr(akin_result) result = ask(collection, options);
    return akin_result_summary(result)->flagged_pairs;
}

static const char *const ports[][2] = {
    {PORTS "go/dates.go", PORTS "java/Calendar.java"},
    {PORTS "go/levenshtein.go", PORTS "python/distance.py"},
    {PORTS "java/Sieve.java", PORTS "python/primes.py"},
};

static void each_program_finds_its_twin_and_no_other(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = READ(PORT("go"), PORT("java"), PORT("python"));
    g_autoptr(akin_result) result = ask(collection, (akin_options){0});
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    assert_int_equal(akin_result_summary(result)->flagged_pairs, G_N_ELEMENTS(ports));
    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, result, &cursor);) {
        bool expected = false;
        for (size_t i = 0; i < G_N_ELEMENTS(ports); i++)
            expected |=
                !strcmp(all[pair.a].name, ports[i][0]) && !strcmp(all[pair.b].name, ports[i][1]);
        assert_true(expected);
    }
}

static void two_files_alone_are_judged(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(ports); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(ports); k++) {
            g_autoptr(akin_collection) two = READ({.path = ports[i][0]}, {.path = ports[k][1]});
            assert_int_equal(flagged_in(two, (akin_options){0}), i == k);
        }
    }
}

static void the_evidence_names_what_corresponds(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) two =
        READ(TEXT_INPUT("a.c", "long f(long n) {\n  long r = 1;\n  while (n > 0) {\n"
                               "    r = r * n % 1000000007;\n    n--;\n  }\n  return abs(r);\n}\n"),
             TEXT_INPUT("b.py", "def g(k):\n    p = 1\n    while k > 0:\n        k -= 1\n"
                                "        p = p * k % (10**9 + 7)\n    return abs(p)\n"));
    g_autoptr(akin_result) result = ask(two, (akin_options){0});
    g_autoptr(akin_evidence) evidence = akin_result_explain(result, 0, 1);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (const akin_match *m = evidence->matches; m < evidence->matches + evidence->match_count;
         m++) {
        assert_non_null(m->kind);
        g_string_append_printf(lines, "%u:%u-%u=%u ", m->a.first_line, m->a.first_column,
                               m->a.last_column, m->b.first_line);
    }
    assert_contains(lines->str, "4:5-27=5 ");
    assert_contains(lines->str, "3:3-17=3 ");
    assert_contains(lines->str, "7:3-16=6 ");
}

static void near_copies_of_one_program_flag_no_others(G_GNUC_UNUSED void **state) {
    g_autofree char *code = get_text(PORTS "python/tally.py");
    for (int i = 0; i < 20; i++) {
        g_autofree char *path = g_strdup_printf("many/%d.py", i),
                        *text = g_strdup_printf("%sprint(%d)\n", code, i);
        put_text(path, text);
    }
    g_autoptr(akin_collection) collection =
        READ(PORT("go"), PORT("java/Sieve.java"), {.role = AKIN_INPUT_FILES, .path = "many"});
    assert_int_equal(flagged_in(collection, (akin_options){0}), 20 * 19 / 2);
}

static void commands_that_differ_in_their_names_are_not_equals(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) two =
        READ(TEXT_INPUT("a.ps1", "Remove-Item report"), TEXT_INPUT("b.ps1", "Get-Date today"));
    assert_int_equal(flagged_in(two, (akin_options){0}), 0);
}

static void a_translation_is_a_copy_and_another_solution_is_not(G_GNUC_UNUSED void **state) {
    akin_options across = {.cross_language = true};
    g_autofree char *source = get_text(PORTS "java/Sieve.java");
    put_text("class/a/Sieve.java", source);
    put_text("class/a/run.py", "import os\nos.system('java Sieve')\n");
    put_text("class/b/z.py", "top = int(input())\nok = [True] * (top + 1)\nn = 0\n"
                             "for a in range(2, top + 1):\n    if ok[a]:\n        n += 1\n"
                             "        for b in range(2 * a, top + 1, a):\n"
                             "            ok[b] = False\nprint(n)\n");
    g_autoptr(akin_collection) translated = READ({.path = "class"});
    assert_int_equal(flagged_in(translated, across), 1);
    g_autoptr(akin_collection) honest = READ(PORT("go"), PORT("java"), PORT("python"));
    assert_int_equal(flagged_in(honest, across), 0);
}

/* The last `twins` programs are the first ones with a line added. Returns the flagged scores. */
static GArray *scores_of(size_t count, size_t twins, bool reversed, unsigned jobs) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autofree akin_input *inputs = g_new(akin_input, count);
    for (size_t i = 0; i < count; i++) {
        bool is_twin = i >= count - twins;
        g_autofree char *own = random_program(is_twin ? count - 1 - i : i, 2);
        char *code = g_strconcat(own, is_twin ? "print(0)\n" : "", NULL);
        char *name = g_strdup_printf("%05zu.py", reversed ? count - 1 - i : i);
        g_ptr_array_add(texts, code);
        g_ptr_array_add(texts, name);
        inputs[i] = TEXT_INPUT(name, code);
    }
    g_autoptr(akin_collection) collection = read_inputs(inputs, count);
    g_autoptr(akin_result) result =
        ask(collection, (akin_options){.jobs = jobs, .select = AKIN_SELECT_TOP, .top = 500});
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(float));
    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, result, &cursor);) {
        assert_true(pair.score >= 0 && pair.score < 1);
        if (scores->len < twins) assert_int_equal(pair.a + pair.b, count - 1);
        g_array_append_val(scores, pair.score);
    }
    return scores;
}

static void twins_come_first_whatever_the_size_order_and_threads(G_GNUC_UNUSED void **state) {
    for (size_t count = 26; count <= 2600; count *= 100) {
        g_autoptr(GArray) one = scores_of(count, 5, false, 1), other = scores_of(count, 5, true, 3);
        assert_int_equal(one->len, other->len);
        assert_memory_equal(one->data, other->data, one->len * sizeof(float));
    }
}

static void assert_refused(const char *path, const char *cause) {
    model m;
    akin_error err;
    assert_int_not_equal(model_open(&m, path, &err), AKIN_OK);
    assert_contains(err.message, cause);
}

static void a_damaged_or_newer_model_is_refused(G_GNUC_UNUSED void **state) {
    model shipped;
    assert_int_equal(model_open(&shipped, NULL, NULL), AKIN_OK);
    size_t size = g_bytes_get_size(shipped.file);
    assert_true(size <= 20000000);
    g_autofree char *bytes = g_memdup2(shipped.header, size);
    model_header unsound = *shipped.header;
    unsound.clue_weights[0] = NAN;
    shipped.header = &unsound;
    assert_int_equal(model_write(&shipped, "unsound", NULL), AKIN_OK);
    model_close(&shipped);

    assert_refused("unsound", "not a finite number");
    assert_refused("missing", "cannot read the model missing");
    assert_refused(".", "not a file");
    put_text("text", "");
    assert_refused("text", "not a model");
    put_bytes("short", bytes, size - 1);
    assert_refused("short", "damaged");
    const size_t places[] = {offsetof(model_header, count), offsetof(model_header, unknown),
                             size - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        bytes[places[i]] ^= 1;
        put_bytes("flipped", bytes, size);
        assert_refused("flipped", "damaged");
        bytes[places[i]] ^= 1;
    }
    ((model_header *)bytes)->version++;
    put_bytes("newer", bytes, size / 2);
    assert_refused("newer", "newer akin");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_program_finds_its_twin_and_no_other),
    cmocka_unit_test(two_files_alone_are_judged),
    cmocka_unit_test(the_evidence_names_what_corresponds),
    scratch_test(near_copies_of_one_program_flag_no_others),
    cmocka_unit_test(commands_that_differ_in_their_names_are_not_equals),
    scratch_test(a_translation_is_a_copy_and_another_solution_is_not),
    cmocka_unit_test(twins_come_first_whatever_the_size_order_and_threads),
    scratch_test(a_damaged_or_newer_model_is_refused),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
