/* Files of pairs, and the selection and order of pairs in a result. */
#include "represent/cohort/ranking.h"
#include "support.h"

#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_pair_file, akin_pair_file_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_labels, akin_labels_free)

/* A line "A B LABEL" for each pair, or the error. */
static char *find_labels(const char *text, const akin_input *inputs, size_t count) {
    put_text("pairs", text);
    g_autoptr(akin_pair_file) file = NULL;
    g_autoptr(akin_collection) collection = NULL;
    g_autoptr(akin_labels) labels = NULL;
    akin_error err;
    if (akin_pair_file_read(&file, "pairs", &err) ||
        akin_collection_read(&collection, inputs, count, &(akin_options){.named = file}, &err) ||
        akin_labels_find(&labels, file, collection, true, &err))
        return g_strdup(err.message);
    const akin_submission *all = akin_collection_submissions(collection, &count);
    GString *out = g_string_new(NULL);
    for (const akin_labelled_pair *p = labels->pairs; p < labels->pairs + labels->count; p++)
        g_string_append_printf(out, "%s %s %d\n", all[p->a].name, all[p->b].name, p->label);
    return g_string_free(out, FALSE);
}

static char *find_in_folder(const char *text) {
    put_text("d/a.py", "x = 1\n");
    put_text("d/sub/b.c", "int x;\n");
    put_text("d/c,1.odd", "x := 1\n");
    return find_labels(text, &(akin_input){.role = AKIN_INPUT_FILES, .path = "d/"}, 1);
}

static void a_file_of_pairs_may_be_saved_in_many_ways(G_GNUC_UNUSED void **state) {
    static const char *const texts[] = {
        "a.py\tsub/b.c\t1\nc,1.odd\ta.py\t0",
        "\uFEFFleft\tright\tlabel\r\n\r\nsub/b.c\ta.py\t1\tnote\r\na.py\tc,1.odd\t0\r\n\t\t\r\n",
        "Our labels\nid1,id2,same\n\"a.py\", sub/b.c ,TRUE\ra.py,\"c,1.odd\",no\n",
        "a.py;sub/b.c;1\n./a.py;./c,1.odd;0\nsub/b.c;a.py;1\n",
        "d/a.py\td/sub/b.c\t1\nd/a.py\td/c,1.odd\t0\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *found = find_in_folder(texts[i]);
        assert_string_equal(found, "d/a.py d/c,1.odd 0\nd/a.py d/sub/b.c 1\n");
    }
}

static void a_mistake_is_named_by_its_line(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"", "pairs holds no pairs"},
        {"a.py\tsub/b.c\t1\n\na.py\tb.c\t0\n", "pairs:3: \"b.c\" is missing"},
        {"x.py\ty.py\na.py\tsub/b.c\t1\n", "pairs:1: \"x.py\" is missing"},
        {"a.py sub/b.c 1\n", "pairs:1: \"a.py sub/b.c 1\" is not two names"},
        {"a.py\ta.py\t1\n", "pairs:1: \"a.py\" is paired with itself"},
        {"a.py\tsub/b.c\t0.7\n", "pairs:1: a label must follow the names and be 1 or 0"},
        {"a.py\tsub/b.c\t1\nsub/b.c\ta.py\t0\n", "pairs:2: line 1 gives this pair the other"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message = find_in_folder(cases[i][0]);
        assert_contains(message, cases[i][1]);
    }
    put_text("e/a.py", "y = 2\n");
    g_autofree char *message =
        find_labels("a.py\tsub\t1", (akin_input[]){{.path = "d"}, {.path = "e"}}, 2);
    assert_contains(message, "\"a.py\" names several submissions");
}

static void a_named_row_is_read_whatever_its_language(G_GNUC_UNUSED void **state) {
    put_text("r.jsonl", "{\"id\": \"s1\", \"lang\": \"klingon\", \"code\": \"x\"}\n"
                        "{\"id\": \"s2\", \"code\": \"y\"}\n");
    g_autofree char *found = find_labels("s2,s1,1", &(akin_input){.path = "r.jsonl"}, 1);
    assert_string_equal(found, "s1 s2 1\n");
    g_autofree char *message = find_labels("s8,s9\ns2,s1,1", &(akin_input){.path = "r.jsonl"}, 1);
    assert_contains(message, "pairs:1: \"s8\" is missing");
}

static void accents_may_be_composed_or_not(G_GNUC_UNUSED void **state) {
    put_text("d/Jose\u0301.odd", "x = 1\n");
    put_text("d/Zo\u00EB.py", "x = 1\n");
    g_autofree char *found =
        find_labels("Jos\u00E9.odd\tZoe\u0308.py\t1.0e0", &(akin_input){.path = "d"}, 1);
    assert_string_equal(found, "d/Jose\u0301.odd d/Zo\u00EB.py 1\n");
}

static int best_first(const void *left, const void *right) {
    const akin_pair *x = left, *y = right;
    if (x->score != y->score) return x->score > y->score ? -1 : 1;
    return x->a != y->a ? (int)x->a - (int)y->a : (int)x->b - (int)y->b;
}

static void the_radix_sort_agrees_with_qsort(G_GNUC_UNUSED void **state) {
    enum { COUNT = 5000, SIDES = 70 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static akin_pair ranked[COUNT], sorted[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        int millionths = i % 2 ? g_rand_int_range(random, 0, MILLION) : (int)(i % 5) * MILLION / 4;
        ranked[i].score = (float)(millionths / 1e6);
        ranked[i].a = g_rand_int_range(random, 0, SIDES);
        ranked[i].b = g_rand_int_range(random, 0, SIDES);
        sorted[i] = ranked[i];
    }
    rank_pairs(ranked, COUNT, SIDES);
    qsort(sorted, COUNT, sizeof *sorted, best_first);
    for (size_t i = 0; i < COUNT; i++) assert_int_equal(best_first(&ranked[i], &sorted[i]), 0);
}

/* Program number i % distinct, for each i. */
static akin_collection *read_class(int count, int distinct) {
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("c/%03d.py", i);
        g_autofree char *program = random_program(i % distinct, 3);
        put_text(path, program);
    }
    return READ({.path = "c"});
}

static akin_result *check_with(const akin_collection *collection, akin_options options) {
    akin_result *result;
    assert_int_equal(akin_check(&result, collection, &options, NULL), AKIN_OK);
    return result;
}

static void the_top_pairs_are_the_first_of_all(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = read_class(150, 5);
    g_autoptr(akin_result) all = check_collection(collection, AKIN_SELECT_ALL);
    for (size_t top = 1; top < 2200; top *= 3) {
        g_autoptr(akin_result) best =
            check_with(collection, (akin_options){.select = AKIN_SELECT_TOP, .top = top});
        akin_pair x, y;
        uint64_t cursor = 0, other = 0;
        while (akin_result_next(&x, best, &cursor))
            assert_true(akin_result_next(&y, all, &other) && best_first(&x, &y) == 0);
        assert_int_equal(cursor, top);
    }
}

static void a_pair_that_is_asked_for_is_scored_and_listed_once(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) collection = read_class(301, 300);
    g_autoptr(akin_result) all = check_collection(collection, AKIN_SELECT_ALL);
    akin_pair pruned = {0}, pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, all, &cursor);)
        pruned = pair.state == AKIN_PAIR_PRUNED ? pair : pruned;
    assert_int_equal(pruned.state, AKIN_PAIR_PRUNED);

    akin_labelled_pair wanted[] = {{pruned.b, pruned.a, 0}, {300, 0, 0}, {pruned.a, pruned.b, 0}};
    akin_options options = {.select = AKIN_SELECT_PAIRS, .pairs = wanted, .pair_count = 3};
    g_autoptr(akin_result) result = check_with(collection, options);
    uint64_t cursor = 0;
    assert_true(akin_result_next(&pair, result, &cursor) && pair.b == 300 && pair.flagged);
    assert_true(akin_result_next(&pair, result, &cursor) && pair.a == pruned.a &&
                pair.b == pruned.b);
    assert_int_equal(pair.state, AKIN_PAIR_SCORED);
    assert_false(akin_result_next(&pair, result, &cursor));

    wanted[1].a = 301;
    akin_result *refused;
    assert_int_equal(akin_check(&refused, collection, &options, NULL), AKIN_EINVAL);
}

static const struct CMUnitTest tests[] = {
    scratch_test(a_file_of_pairs_may_be_saved_in_many_ways),
    scratch_test(a_mistake_is_named_by_its_line),
    scratch_test(a_named_row_is_read_whatever_its_language),
    scratch_test(accents_may_be_composed_or_not),
    cmocka_unit_test(the_radix_sort_agrees_with_qsort),
    scratch_test(the_top_pairs_are_the_first_of_all),
    scratch_test(a_pair_that_is_asked_for_is_scored_and_listed_once),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
