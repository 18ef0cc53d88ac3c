/* "Does it do the same?" on collections that are too large to score whole. */
#include "course.h"
#include "team.h"

enum { LARGE = 2600 };

typedef struct {
    const akin_input *inputs;
    size_t count;
    akin_options options;
    akin_format format;
} request;

static char *write_pairs(const akin_options *given, unsigned rank, void *context) {
    const request *r = context;
    akin_options options = r->options;
    options.question = options.cross_language ? AKIN_WAS_IT_COPIED : AKIN_DOES_IT_DO_THE_SAME;
    options.work = given->work;
    options.jobs = given->jobs;
    akin_error err;
    g_autoptr(akin_collection) collection = NULL;
    g_autoptr(akin_result) result = NULL;
    if (akin_collection_read(&collection, r->inputs, r->count, &options, &err) ||
        akin_check(&result, collection, &options, &err))
        return g_strdup(err.message);
    return report_in_team(result, &options, rank, r->format);
}

static akin_result *ask(const akin_collection *collection, akin_options options) {
    akin_result *result;
    options.question = AKIN_DOES_IT_DO_THE_SAME;
    assert_int_equal(akin_check(&result, collection, &options, NULL), AKIN_OK);
    return result;
}

static akin_collection *read_course(const course *c) {
    size_t count;
    g_autofree akin_input *inputs = inputs_of(c, &count);
    return read_inputs(inputs, count);
}

/* Each has a last line of its own, so that no two are equals. */
static void add_variants(course *c, const char *code, int count) {
    for (int i = 0; i < count; i++) hand_in(c, g_strdup_printf("%sprint(%d)\n", code, i));
}

static void shards_change_no_pair(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) rows = g_string_new(NULL);
    for (uint32_t i = 0; i < LARGE; i++) {
        g_autofree char *code = random_program(MIN(i, LARGE - 60), 1);
        g_autofree char *escaped = g_strescape(code, NULL);
        g_string_append_printf(rows,
                               "{\"id\": \"%u\", \"lang\": \"%s\", \"code\": \"%sprint(%u)\\n\"", i,
                               i % 40 ? "python" : "ruby", escaped, i);
        if (i % 10 == 0)
            g_string_append_printf(rows, ", \"title\": \"%s\"", akin_language_at(i % 7)->title);
        g_string_append(rows, "}\n");
    }
    put_text("rows.jsonl", rows->str);
    akin_input input = {.path = "rows.jsonl"};
    g_autofree char *text =
        assert_same_when_shared(write_pairs, &(request){&input, 1, .format = AKIN_FORMAT_TSV});
    assert_contains(text, "2598\t2599\t");
}

static void shards_change_no_small_result_or_translation(G_GNUC_UNUSED void **state) {
    akin_input ports = {.role = AKIN_INPUT_FILES, .path = AKIN_TESTS_DIR "/../examples/ports"};
    for (int across = 0; across < 2; across++) {
        akin_options options = {.cross_language = across, .select = AKIN_SELECT_ALL};
        g_autofree char *text =
            assert_same_when_shared(write_pairs, &(request){&ports, 1, options, AKIN_FORMAT_JSON});
        assert_contains(text, "Sieve.java");
    }
}

static void copies_and_a_whole_crowd_are_found_among_many(G_GNUC_UNUSED void **state) {
    enum { COPIES = 20, CROWD = 150 };
    g_auto(course) c = honest_course(1, LARGE, 2);
    for (uint32_t i = 0; i < COPIES; i++) hand_in(&c, renamed(code_of(&c, i)));
    add_variants(&c, code_of(&c, COPIES), CROWD - 1);
    g_autoptr(akin_collection) collection = read_course(&c);
    for (int exhaustive = 0; exhaustive < 2; exhaustive++) {
        g_autoptr(akin_result) result = ask(collection, (akin_options){.exhaustive = exhaustive});
        size_t count;
        const akin_group *groups = akin_result_groups(result, &count);
        assert_int_equal(count, COPIES + 1);
        for (const akin_group *g = groups; g < groups + count; g++)
            assert_int_equal(g->member_count, g->members[0] < COPIES ? 2 : CROWD);
        assert_int_equal(akin_result_summary(result)->flagged_pairs,
                         COPIES + CROWD * (CROWD - 1) / 2);
    }
}

static void a_collection_of_near_copies_is_one_group(G_GNUC_UNUSED void **state) {
    g_autofree char *code = random_program(3, 6);
    for (int count = 700; count < 3000; count *= 4) {
        g_auto(course) c = honest_course(0, 0, 0);
        add_variants(&c, code, count);
        g_autoptr(akin_collection) collection = read_course(&c);
        g_autoptr(akin_result) result = ask(collection, (akin_options){0});
        size_t groups;
        const akin_group *first = akin_result_groups(result, &groups);
        assert_int_equal(groups, 1);
        assert_int_equal(first->member_count, count);
    }
}

static void wanted_and_top_pairs_are_scored_among_many(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(2, LARGE, 1);
    g_autoptr(akin_collection) collection = read_course(&c);
    const akin_labelled_pair far[] = {{.a = 0, .b = 1}, {.a = 2, .b = LARGE - 1}};
    const akin_options selections[] = {{.select = AKIN_SELECT_PAIRS, .pairs = far, .pair_count = 2},
                                       {.select = AKIN_SELECT_TOP, .top = 2 * LARGE}};
    for (size_t i = 0; i < G_N_ELEMENTS(selections); i++) {
        g_autoptr(akin_result) result = ask(collection, selections[i]);
        uint64_t cursor = 0;
        for (akin_pair pair; akin_result_next(&pair, result, &cursor);)
            assert_int_equal(pair.state, AKIN_PAIR_SCORED);
        assert_int_equal(cursor, selections[i].pair_count + selections[i].top);
    }
}

static const struct CMUnitTest tests[] = {
    scratch_test(shards_change_no_pair),
    scratch_test(shards_change_no_small_result_or_translation),
    cmocka_unit_test(copies_and_a_whole_crowd_are_found_among_many),
    cmocka_unit_test(a_collection_of_near_copies_is_one_group),
    cmocka_unit_test(wanted_and_top_pairs_are_scored_among_many),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
