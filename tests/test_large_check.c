/* "Was it copied?" on collections that are too large to score whole. */
#include "base/order.h"
#include "base/radix.h"
#include "compare/copied/levels.h"
#include "compare/copied/verdict.h"
#include "course.h"
#include "shell.h"
#include "team.h"

typedef struct {
    const course *course;
    akin_format format;
    bool is_exhaustive;
} request;

static char *write_check(const akin_options *given, unsigned rank, void *context) {
    const request *r = context;
    const course *c = r->course;
    akin_options options = *given;
    options.most_holders = c->most_holders;
    options.exhaustive = r->is_exhaustive;
    size_t count;
    g_autofree akin_input *inputs = inputs_of(c, &count);
    akin_error err;
    g_autoptr(akin_collection) collection = NULL;
    g_autoptr(akin_result) result = NULL;
    if (akin_collection_read(&collection, inputs, count, &options, &err) ||
        akin_check(&result, collection, &options, &err))
        return g_strdup(err.message);
    return report_in_team(result, &options, rank, r->format);
}

/* Each member has a last line of its own, so that no two are equals. */
static void add_ring(course *c, uint32_t source, int size) {
    for (int i = 0; i < size; i++)
        hand_in(c, g_strdup_printf("%s\nprint(%d, %d)\n", code_of(c, source), i, i * i));
}

static size_t lines_in(const char *text) {
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++) count++;
    return count;
}

static void shards_change_no_pair_evidence_or_reason(G_GNUC_UNUSED void **state) {
    g_autofree char *base = random_program(77, 1);
    for (uint32_t seed = 0; seed < 2; seed++) {
        g_auto(course) c = honest_course(seed, 160, 2);
        for (uint32_t i = 10; i < 16; i++)
            hand_in(&c, (i % 2 ? renamed : disguised)(code_of(&c, i)));
        add_ring(&c, 20, 4);
        if (seed) {
            put_before_each(&c, c.base = base, c.programs->len);
            c.references = 12;
            c.most_holders = 30;
        }
        g_autofree char *text =
            assert_same_when_shared(write_check, &(request){&c, .format = AKIN_FORMAT_JSON});
        assert_contains(text, "\"a\": \"0010.py\", \"b\": \"0160.py\"");
        assert_contains(text, "\"sentence\"");
    }
}

static void every_pair_of_a_large_ring_is_found(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(5, 400, 2);
    add_ring(&c, 7, 69);
    g_autofree char *pruned =
        write_check(&(akin_options){0}, 0, &(request){&c, AKIN_FORMAT_TSV, false});
    g_autofree char *whole =
        write_check(&(akin_options){0}, 0, &(request){&c, AKIN_FORMAT_TSV, true});
    assert_int_equal(lines_in(pruned), 70 * 69 / 2);
    assert_int_equal(lines_in(whole), 70 * 69 / 2);
}

typedef struct {
    const course *courses; /* Both are read, */
    size_t checked;        /* and one is checked. */
    akin_options settings;
} choice;

static char *check_one_of_two(const akin_options *given, unsigned rank, void *context) {
    const choice *c = context;
    akin_options options = c->settings;
    options.work = given->work;
    akin_collection *both[2];
    for (size_t i = 0, count; i < 2; i++) {
        g_autofree akin_input *inputs = inputs_of(&c->courses[i], &count);
        akin_collection_read(&both[i], inputs, count, &options, NULL);
    }
    g_autoptr(akin_collection) first = both[0], second = both[1];
    g_autoptr(akin_result) result = NULL;
    akin_error err;
    if (akin_check(&result, c->checked ? second : first, &options, &err))
        return g_strdup(err.message);
    return report_in_team(result, &options, rank, AKIN_FORMAT_TSV);
}

static void a_run_with_other_settings_or_input_starts_afresh(G_GNUC_UNUSED void **state) {
    g_auto(course) one = honest_course(1, 6, 1), other = honest_course(1, 6, 1);
    hand_in(&one, g_strdup(code_of(&one, 0)));
    hand_in(&other, renamed(code_of(&other, 1)));
    const course courses[] = {one, other};
    choice choices[] = {
        {courses, 0, {0}},
        {courses, 1, {0}},
        {courses, 1, {.has_threshold = true, .threshold = 0.001}},
        {courses, 1, {.exhaustive = true}},
        {courses, 1, {.most_holders = 3}},
        {courses, 1, {.question = AKIN_DOES_IT_DO_THE_SAME}},
        {courses, 1, {.question = AKIN_DOES_IT_DO_THE_SAME, .select = AKIN_SELECT_TOP, .top = 3}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autofree char *expected = check_one_of_two(&(akin_options){0}, 0, &choices[i]);
        g_autofree char *text = run_in_team(check_one_of_two, &choices[i], 1, 0, false, NULL);
        assert_contains(expected, "0006.py");
        assert_string_equal(text, expected);
    }
}

/* The facts of a disguised copy of a middling function, which nothing else is like. */
static void strangers_do_not_hide_a_copy_however_many(G_GNUC_UNUSED void **state) {
    program_set sets[2] = {{.party = 0}, {.party = 1}};
    cohort c = {.sets = sets};
    for (uint32_t population = 10000; population <= 100000000; population *= 10) {
        pair_facts f = {.trust = 1, .crowd = logf((float)population / 100)};
        for (signal_name s = LOGIC_COVER; s <= WORDING_PHRASES; s++) f.signals[s] = 0.75F;
        pair_facts lone = with_level(f, &c, (float[]){0.01F, 0.02F}, 0, 1);
        assert_true(judge_alone(0, 1, &lone, &fitted_weights).pair.score > 0);
        pair_facts one_of_many = with_level(f, &c, (float[]){0.3F, 0.3F}, 0, 1);
        assert_true(judge_alone(0, 1, &one_of_many, &fitted_weights).pair.score < 0);
    }
}

/* The first two sets are a little alike, and all others are copies in pairs. */
static float lift_by_copiers(uint32_t count) {
    g_autofree program_set *sets = g_new(program_set, count);
    set_pair_list links = {0};
    for (uint32_t s = 0; s < count; s++) {
        sets[s] = (program_set){.party = s, .population = count, .students = count};
        if (s % 2) *list_push(&links) = (set_pair){s - 1, s, s == 1 ? -2 : 9};
    }
    cohort c = {.sets = sets, .set_count = count};
    climate *class = climate_new(&links, &c, &fitted_weights);
    float log_odds = judge_in_class(&(lead){{0, 1, -2}, .support = 1}, class);
    climate_free(class);
    g_free(links.at);
    return log_odds + 2;
}

static void copiers_elsewhere_in_a_vast_collection_lift_no_pair(G_GNUC_UNUSED void **state) {
    assert_true(lift_by_copiers(200) > 2);
    assert_true(lift_by_copiers(10000) == 0);
}

/* Four sets of 900 make over a million pairs together, though none does alone. */
static void large_sets_of_equals_are_whole_groups_with_few_pairs(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(9, 20, 1);
    for (uint32_t i = 0; i < 4 * 899; i++) hand_in(&c, g_strdup(code_of(&c, i % 4)));
    hand_in(&c, g_strdup(code_of(&c, 5)));
    c.references = 40;
    size_t count;
    g_autofree akin_input *inputs = inputs_of(&c, &count);
    g_autoptr(akin_collection) collection = read_inputs(inputs, count);
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_FLAGGED);
    const akin_summary *summary = akin_result_summary(result);
    assert_int_equal(summary->flagged_pairs, 4 * (900 * 899 / 2 - 6 * 5 / 2) + 1);
    assert_int_equal(summary->flagged_pairs - summary->unlisted_pairs, 4 * 894 + 1);
    const akin_group *groups = akin_result_groups(result, &count);
    assert_int_equal(count, 5);
    assert_int_equal(groups[3].member_count, 900);
}

static void an_exhaustive_check_prunes_nothing(G_GNUC_UNUSED void **state) {
    for (uint32_t i = 0; i < 160; i++) {
        g_autofree char *path = g_strdup_printf("class/%u.py", i), *code = random_program(i, 2);
        put_text(path, code);
    }
    run(0, "akin check class --all --format tsv | cut -f5 | sort -u");
    assert_string_equal(out, "pruned\nscored\n");
    run(0, "akin check class --all --format tsv --exhaustive | cut -f5 | sort -u");
    assert_string_equal(out, "scored\n");
}

static void a_limit_on_memory_is_a_size_with_its_unit(G_GNUC_UNUSED void **state) {
    const char *const sizes[] = {"200M", "200m", "'200 MB'", "0.5GiB", "1T"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *command = g_strconcat("akin check submissions --memory ", sizes[i], NULL);
        assert_same_output("akin check submissions", command);
    }
    assert_error("akin check submissions --memory 200", "a size with its unit");
    assert_error("akin check submissions --memory 1,5G", "a size with its unit");
    assert_error("akin check submissions --memory=-1G", "a size with its unit");
    assert_error("akin check submissions --memory 10M", "10 MB of memory is too little");
    assert_error("akin check submissions --memory 1G --method uaem", "uaem works only in");
    assert_error("touch file; akin check submissions --work file/shards", "cannot write shards");
}

static void rows_may_come_through_a_pipe(G_GNUC_UNUSED void **state) {
    run(0, "cp '" AKIN_TESTS_DIR "/../examples/snippets.jsonl' rows.jsonl");
    assert_same_output("akin check rows.jsonl --top 9 --format tsv",
                       "gzip <rows.jsonl | akin check - --top 9 --format tsv");
    assert_same_output("akin clones rows.jsonl --unit file --top 9 --format tsv",
                       "cat rows.jsonl | akin clones - --unit file --top 9 --format tsv");
    run(0, "akin clones - <rows.jsonl");
    assert_error("akin check - </dev/null", "nothing to compare");
}

static void the_radix_sort_is_stable_at_any_width(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (unsigned bits = 1; bits <= 48; bits++) {
        size_t count = g_rand_int_range(random, 1, 9000);
        g_autofree uint64_t *numbers = g_new(uint64_t, 2 * count);
        for (size_t i = 0; i < count; i++) {
            uint64_t key = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
            numbers[i] = key >> (64 - bits) << (64 - bits) | (count - i);
        }
        g_autofree uint64_t *expected = g_memdup2(numbers, count * sizeof *numbers);
        for (size_t i = 0; i < count; i++) expected[i] ^= UINT16_MAX;
        qsort(expected, count, sizeof *expected, by_value64);
        sort_by_top_bits(numbers, numbers + count, count, bits);
        for (size_t i = 0; i < count; i++) assert_int_equal(numbers[i], expected[i] ^ UINT16_MAX);
    }
}

static const struct CMUnitTest tests[] = {
    scratch_test(shards_change_no_pair_evidence_or_reason),
    scratch_test(every_pair_of_a_large_ring_is_found),
    scratch_test(a_run_with_other_settings_or_input_starts_afresh),
    cmocka_unit_test(large_sets_of_equals_are_whole_groups_with_few_pairs),
    cmocka_unit_test(strangers_do_not_hide_a_copy_however_many),
    cmocka_unit_test(copiers_elsewhere_in_a_vast_collection_lift_no_pair),
    scratch_test(an_exhaustive_check_prunes_nothing),
    course_test(a_limit_on_memory_is_a_size_with_its_unit),
    scratch_test(rows_may_come_through_a_pipe),
    cmocka_unit_test(the_radix_sort_is_stable_at_any_width),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
