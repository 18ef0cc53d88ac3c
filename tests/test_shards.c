/* Stages, on a job that has nothing to do with code. */
#include "base/label.h"
#include "shards/paging.h"
#include "shards/stage.h"
#include "team.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

enum { TASKS = 7, NOBODY = 99 };

typedef struct {
    uint64_t seed;
    unsigned leaver;   /* This rank stops after the first stage. */
    size_t reserved;   /* Bytes of tables. */
    bool loses_shards; /* The first stage's files vanish while it is still needed. */
} script;

typedef struct {
    uint64_t seed;
    stage *dealt;
} dealing;

/* A part for each task of the next stage, of any length. */
static void deal(void *context, G_GNUC_UNUSED void *scratch, size_t task, shard *out) {
    uint64_t state = mix(((const dealing *)context)->seed, task);
    for (size_t to = 0; to < TASKS; to++) {
        size_t size = (state = mix(state, 1)) % 4 ? state % 3001 : 0;
        uint8_t *bytes = g_malloc(size);
        for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(state = mix(state, 2));
        shard_add(out, bytes, size);
    }
    shard_summarise(out, g_memdup2(&state, 5), 5);
}

static void collect(void *context, G_GNUC_UNUSED void *scratch, size_t task, shard *out) {
    const stage *dealt = ((const dealing *)context)->dealt;
    g_auto(part_reader) reader = {0};
    uint64_t sum = 0;
    for (size_t from = 0; from < TASKS; from++) {
        shard_part p = stage_read(&reader, dealt, from, task);
        sum = XXH3_64bits_withSeed(p.at, p.size, sum);
        p = stage_read_range(&reader, dealt, from, task, 1000, 1500);
        sum = XXH3_64bits_withSeed(p.at, p.size, sum);
        p = stage_map(dealt, from, task);
        paging_touch(p.at, p.size);
        sum = XXH3_64bits_withSeed(p.at, p.size, sum);
        p = stage_summary(dealt, from);
        sum = XXH3_64bits_withSeed(p.at, p.size, sum);
    }
    shard_summarise(out, g_memdup2(&sum, sizeof sum), sizeof sum);
}

/* The paths of the shards on disk. */
static GPtrArray *list_shards(void) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) parent = g_dir_open("work", 0, NULL);
    for (const char *run; (run = g_dir_read_name(parent));) {
        g_autofree char *folder = g_build_filename("work", run, NULL);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *name; (name = g_dir_read_name(listing));)
            if (strstr(name, ".shard"))
                g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    return paths;
}

static char *shuffle(const akin_options *options, unsigned rank, void *context) {
    const script *s = context;
    dealing job = {s->seed, NULL};
    work_note(options, &s->seed, sizeof s->seed);
    work_reserve(options, s->reserved);
    job.dealt = stage_run(&(stage_plan){NULL, TASKS, &job, .each = deal}, options);
    if (s->loses_shards) {
        g_autoptr(GPtrArray) paths = list_shards();
        for (guint i = 0; i < paths->len; i++) g_unlink(paths->pdata[i]);
    }
    if (rank == s->leaver) {
        stage_free(job.dealt);
        return g_strdup("left");
    }
    g_autoptr(stage) sums =
        job.dealt ? stage_run(&(stage_plan){NULL, TASKS, &job, .each = collect}, options) : NULL;
    stage_spend(job.dealt);
    akin_error err;
    if (work_status(options, &err)) return g_strdup(err.message);
    size_t size;
    g_autofree void *all = stage_join_summaries(sums, &size);
    return g_strdup_printf("%zu %016" PRIx64, size, XXH3_64bits(all, size));
}

static char *expected_of(script *s) { return shuffle(NULL, 0, s); }

static void every_way_gives_one_result(G_GNUC_UNUSED void **state) {
    for (uint64_t seed = 0; seed < 5; seed++) {
        g_autofree char *text = assert_same_when_shared(shuffle, &(script){seed, .leaver = NOBODY});
        assert_true(g_str_has_prefix(text, "56 "));
    }
}

static void a_rank_that_leaves_fails_the_run_and_the_next_resumes(G_GNUC_UNUSED void **state) {
    g_autofree char *failed = run_in_team(shuffle, &(script){.leaver = 2}, 3, 0, false, NULL);
    assert_string_equal(failed, "another process of the team stopped early");
    script whole = {.leaver = NOBODY};
    akin_work_tally tally;
    g_autofree char *text = run_in_team(shuffle, &whole, 2, 0, true, &tally);
    g_autofree char *expected = expected_of(&whole);
    assert_string_equal(text, expected);
    assert_true(tally.resumed >= TASKS && tally.made > 0);
}

static void shards_of_other_settings_are_not_taken_up(G_GNUC_UNUSED void **state) {
    g_free(run_in_team(shuffle, &(script){1, .leaver = NOBODY}, 1, 0, false, NULL));
    script other = {2, .leaver = NOBODY};
    akin_work_tally tally;
    g_autofree char *text = run_in_team(shuffle, &other, 1, 0, true, &tally);
    g_autofree char *expected = expected_of(&other);
    assert_string_equal(text, expected);
    assert_int_equal(tally.resumed, 0);
}

/* Each shard is cut or has a byte changed. The result is right, or else the run after it is. */
static void damage_never_changes_a_result(G_GNUC_UNUSED void **state) {
    script whole = {.leaver = NOBODY};
    g_autofree char *expected = expected_of(&whole);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t refused = 0;
    for (int round = 0; round < 60; round++) {
        g_free(
            run_in_team(shuffle, &(script){.leaver = round % 2 ? 0 : NOBODY}, 1, 0, false, NULL));
        g_autoptr(GPtrArray) paths = list_shards();
        const char *path = paths->pdata[g_rand_int_range(random, 0, (int)paths->len)];
        g_autofree char *bytes = NULL;
        size_t size;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        size_t at = g_rand_int_range(random, 0, (int)size);
        bytes[at] ^= 16;
        put_bytes(path, bytes, round % 3 ? size : at);
        g_autofree char *text = run_in_team(shuffle, &whole, 1, 0, true, NULL);
        if (strstr(text, "were damaged")) {
            refused++;
            g_free(text);
            text = run_in_team(shuffle, &whole, 1, 0, true, NULL);
        }
        assert_string_equal(text, expected);
    }
    assert_in_range(refused, 1, 30);
}

static void a_lost_file_is_an_error(G_GNUC_UNUSED void **state) {
    /* With this little room, no part stays in memory. */
    script s = {.leaver = NOBODY, .reserved = SIZE_MAX / 2, .loses_shards = true};
    g_autofree char *text = run_in_team(shuffle, &s, 1, 0, true, NULL);
    assert_contains(text, "cannot read a shard in work/akin-work-");
}

static char *shuffle_with_room_first(const akin_options *options, unsigned rank, void *context) {
    g_free(shuffle(options, rank, &(script){.leaver = NOBODY}));
    return shuffle(options, rank, context);
}

static void a_full_disk_matters_only_without_room_in_memory(G_GNUC_UNUSED void **state) {
    script roomy = {.leaver = NOBODY}, tight = {.leaver = NOBODY, .reserved = SIZE_MAX / 2};
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    g_autofree char *fits = run_in_team(shuffle, &roomy, 1, 0, true, NULL);
    g_autofree char *spills = run_in_team(shuffle, &tight, 1, 0, false, NULL);
    g_autofree char *later = run_in_team(shuffle_with_room_first, &tight, 1, 0, false, NULL);
    setrlimit(RLIMIT_FSIZE, &before);
    g_autofree char *expected = expected_of(&roomy);
    assert_string_equal(fits, expected);
    assert_contains(spills, "cannot write shards to work/akin-work-");
    assert_string_equal(later, spills);
    g_autoptr(GPtrArray) paths = list_shards();
    assert_int_equal(paths->len, 0);
}

static void too_little_memory_is_refused(G_GNUC_UNUSED void **state) {
    script s = {.leaver = NOBODY, .reserved = 100 << 20};
    g_autofree char *text = run_in_team(shuffle, &s, 2, 128 << 20, true, NULL);
    assert_contains(text, "128 MB of memory is too little: this input needs");
}

static void two_runs_of_one_name_keep_apart(G_GNUC_UNUSED void **state) {
    akin_options first = {0};
    assert_int_equal(
        akin_work_new(&first.work, &(akin_work_options){0, "work", "test", true, NULL}, NULL), 0);
    script s = {.leaver = NOBODY};
    g_free(shuffle(&first, 0, &s));
    g_free(run_in_team(shuffle, &s, 2, 0, true, NULL));
    g_autoptr(GPtrArray) paths = list_shards();
    assert_int_equal(paths->len, 2 * TASKS);
    struct stat status;
    assert_int_equal(stat(paths->pdata[0], &status), 0);
    assert_int_equal(status.st_mode & 077, 0);
    akin_work_free(first.work, true);
}

static void only_the_old_folders_of_runs_are_deleted(G_GNUC_UNUSED void **state) {
    const char *const paths[] = {"work/akin-work-0123456789abcdef-0/0-0.shard",
                                 "work/akin-work-2026/data.shard-1.jsonl"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        put_text(paths[i], "old");
        g_autofree char *folder = g_path_get_dirname(paths[i]);
        assert_int_equal(utime(folder, &(struct utimbuf){1, 1}), 0);
    }
    g_free(run_in_team(shuffle, &(script){.leaver = NOBODY}, 1, 0, true, NULL));
    assert_false(g_file_test(paths[0], G_FILE_TEST_EXISTS));
    assert_true(g_file_test(paths[1], G_FILE_TEST_EXISTS));
}

static const struct CMUnitTest tests[] = {
    scratch_test(every_way_gives_one_result),
    scratch_test(a_rank_that_leaves_fails_the_run_and_the_next_resumes),
    scratch_test(shards_of_other_settings_are_not_taken_up),
    scratch_test(damage_never_changes_a_result),
    scratch_test(a_lost_file_is_an_error),
    scratch_test(a_full_disk_matters_only_without_room_in_memory),
    scratch_test(too_little_memory_is_refused),
    scratch_test(two_runs_of_one_name_keep_apart),
    scratch_test(only_the_old_folders_of_runs_are_deleted),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
