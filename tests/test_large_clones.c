/* Duplicates in collections that go through shards, and in the worst kinds of collection. */
#include "course.h"
#include "team.h"

#include <akin/functions.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_duplicates, akin_duplicates_free)

typedef struct {
    const course *course;
    akin_duplicates_options wanted;
    bool is_exhaustive;
} request;

static akin_status read_course(akin_collection **out, const course *c, const akin_options *options,
                               akin_error *err) {
    size_t count;
    g_autofree akin_input *inputs = inputs_of(c, &count);
    return akin_collection_read(out, inputs, count, options, err);
}

static void put_region(GString *text, akin_region r) {
    g_string_append_printf(text, " %s:%u.%u-%u.%u", r.file->path, r.first_line, r.first_column,
                           r.last_line, r.last_column);
}

static char *describe(const akin_duplicates *found) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < found->class_count; i++) {
        const akin_clone_class *c = &found->classes[i];
        g_string_append_printf(text, "%s %d",
                               c->unit == AKIN_UNIT_FUNCTION ? "function" : "fragment", c->kind);
        for (const akin_clone *clone = c->clones; clone < c->clones + c->clone_count; clone++) {
            put_region(text, clone->region);
            g_string_append_printf(text, " %s %f", clone->function ?: "-", clone->score);
        }
        g_string_append_c(text, '\n');
    }
    for (size_t i = 0; i < found->left_out_count; i++) put_region(text, found->left_out[i].region);
    for (size_t i = 0; i < found->file_count; i++)
        g_string_append_printf(text, " %u", found->files[i].duplicated_lines);
    return g_string_free(text, false);
}

static char *write_classes(const akin_options *given, G_GNUC_UNUSED unsigned rank, void *context) {
    const request *r = context;
    akin_options options = *given;
    options.exhaustive = r->is_exhaustive;
    akin_error err;
    g_autoptr(akin_collection) collection = NULL;
    g_autoptr(akin_duplicates) found = NULL;
    if (read_course(&collection, r->course, &options, &err) ||
        akin_duplicates_find(&found, collection, &r->wanted, &options, &err))
        return g_strdup(err.message);
    akin_work_leave(options.work);
    return describe(found);
}

static char *write_pairs(const akin_options *given, unsigned rank, void *context) {
    const request *r = context;
    akin_options options = *given;
    options.question = AKIN_DOES_IT_DO_THE_SAME;
    options.method = "functions";
    options.exhaustive = r->is_exhaustive;
    akin_error err;
    g_autoptr(akin_collection) files = NULL, functions = NULL;
    g_autoptr(akin_result) result = NULL;
    if (read_course(&files, r->course, &options, &err) ||
        akin_collection_functions(&functions, files, &r->wanted, &options, &err) ||
        akin_check(&result, functions, &options, &err))
        return g_strdup(err.message);
    return report_in_team(result, &options, rank, AKIN_FORMAT_TSV);
}

/* With copies of whole files, of functions, and of statements outside any. */
static course course_with_copies(uint32_t size) {
    course c = honest_course(5, size, 3);
    for (uint32_t i = 10; i < 16; i++) hand_in(&c, (i % 2 ? renamed : disguised)(code_of(&c, i)));
    hand_in(&c, g_strconcat(code_of(&c, 20), code_of(&c, 21), NULL));
    for (int i = 0; i < 2; i++)
        hand_in(&c, g_strconcat(code_of(&c, 30 + i),
                                "path = join(root, name + '.txt')\nlines = read(path).split(sep)\n"
                                "width = max(len(lines[0]), limit) + 2\n"
                                "print(title.center(width), file=out)\n"
                                "save(path, lines[::-1], mode & 511)\nlog.info(path, width * 8)\n",
                                NULL));
    return c;
}

static void shards_and_a_cache_change_no_class(G_GNUC_UNUSED void **state) {
    g_auto(course) c = course_with_copies(90);
    request r = {&c, .wanted.list_left_out = true};
    g_autofree char *plain = assert_same_when_shared(write_classes, &r);
    assert_contains(plain, "function 2");
    assert_contains(plain, "fragment 0");
    r.wanted.cache = "cache";
    for (unsigned ranks = 3; ranks; ranks--) {
        g_autofree char *cached = run_in_team(write_classes, &r, ranks, 0, true, NULL);
        assert_string_equal(cached, plain);
    }
}

static void a_source_too_large_to_read_whole_is_mapped(G_GNUC_UNUSED void **state) {
    g_auto(course) c = honest_course(1, 1, 500);
    hand_in(&c, renamed(code_of(&c, 0)));
    request r = {&c, .wanted.units = AKIN_UNIT_FRAGMENT};
    g_autofree char *plain = assert_same_when_shared(write_classes, &r);
    assert_contains(plain, "fragment");
}

static void shards_change_no_pair_of_functions(G_GNUC_UNUSED void **state) {
    g_auto(course) c = course_with_copies(40);
    g_autofree char *plain = assert_same_when_shared(write_pairs, &(request){.course = &c});
    assert_contains(plain, "\t1.000000\t");
}

static void other_settings_take_up_no_shard(G_GNUC_UNUSED void **state) {
    g_auto(course) c = course_with_copies(40);
    request r = {.course = &c};
    g_autofree char *first = run_in_team(write_classes, &r, 1, 0, false, NULL);
    r.wanted.least_tokens = 150;
    g_autofree char *second = run_in_team(write_classes, &r, 1, 0, true, NULL);
    g_autofree char *plain = write_classes(&(akin_options){0}, 0, &r);
    assert_string_not_equal(second, first);
    assert_string_equal(second, plain);
}

static void pruning_loses_nothing_that_an_exhaustive_search_finds(G_GNUC_UNUSED void **state) {
    g_auto(course) c = course_with_copies(60);
    g_autofree char *pruned = write_classes(&(akin_options){0}, 0, &(request){.course = &c});
    g_autofree char *whole =
        write_classes(&(akin_options){0}, 0, &(request){&c, .is_exhaustive = true});
    assert_string_equal(pruned, whole);
}

/* Too many for all pairs of signatures to be compared. */
static void a_crowd_of_near_copies_is_one_class(G_GNUC_UNUSED void **state) {
    enum { COUNT = 3000 };
    g_autofree char *function = g_strchomp(random_program(3, 1));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autofree akin_input *inputs = g_new(akin_input, COUNT);
    for (int i = 0; i < COUNT; i++) {
        char *name = g_strdup_printf("%d.py", i);
        char *code = g_strdup_printf("%s\n    log.note%d(%d)\n", function, i % 700, i);
        g_ptr_array_add(texts, name);
        g_ptr_array_add(texts, code);
        inputs[i] = TEXT_INPUT(name, code);
    }
    g_autoptr(akin_collection) collection = read_inputs(inputs, COUNT);
    g_autoptr(akin_duplicates) found = NULL;
    assert_int_equal(akin_duplicates_find(&found, collection, NULL, NULL, NULL), AKIN_OK);
    assert_int_equal(found->class_count, 1);
    assert_int_equal(found->classes->clone_count, COUNT);
}

static const struct CMUnitTest tests[] = {
    scratch_test(shards_and_a_cache_change_no_class),
    scratch_test(a_source_too_large_to_read_whole_is_mapped),
    scratch_test(shards_change_no_pair_of_functions),
    scratch_test(other_settings_take_up_no_shard),
    cmocka_unit_test(pruning_loses_nothing_that_an_exhaustive_search_finds),
    cmocka_unit_test(a_crowd_of_near_copies_is_one_class),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
