/* The cache as a store. test_function_clones.c shows that it changes no result. */
#include "compare/cache/cache.h"
#include "support.h"

#include <glib/gstdio.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <utime.h>

static cache_key key_of(uint32_t i) { return XXH3_128bits(&i, sizeof i); }

static char *value_of(uint32_t i) { return g_strdup_printf("%*u", (int)(i % 200), i); }

/* A run that needs these values. Returns how many it found; each of those is right. */
static uint32_t run_with(uint64_t settings, uint32_t first, uint32_t end, cache_limits limits) {
    cache *c = cache_open("cache/akin", settings, limits);
    uint32_t found = 0;
    for (uint32_t i = first; i < end; i++) {
        g_autofree char *right = value_of(i);
        cache_value value = cache_find(c, key_of(i));
        found += value.bytes != NULL;
        if (!value.bytes) cache_add(c, key_of(i), (cache_value){right, strlen(right)});
        if (value.bytes) g_assert_cmpmem(value.bytes, value.length, right, strlen(right));
    }
    cache_close(c);
    return found;
}

static uint32_t run(uint32_t first, uint32_t end) { return run_with(0, first, end, CACHE_LIMITS); }

static GPtrArray *files_in_cache(void) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open("cache/akin", 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));)
        g_ptr_array_add(paths, g_build_filename("cache/akin", name, NULL));
    return paths;
}

static GStatBuf status_of(const char *path) {
    GStatBuf status;
    assert_int_equal(g_stat(path, &status), 0);
    return status;
}

static void values_last_from_run_to_run_in_private_files(G_GNUC_UNUSED void **state) {
    assert_int_equal(run(0, 100), 0);
    assert_int_equal(run(0, 100), 100);
    g_autoptr(GPtrArray) paths = files_in_cache();
    assert_int_equal(paths->len, 1);
    assert_int_equal(status_of(paths->pdata[0]).st_mode & 0777, 0600);
    assert_int_equal(status_of("cache/akin").st_mode & 0777, 0700);
    assert_int_equal(run(50, 150), 50);
}

static void a_pack_serves_only_its_own_settings(G_GNUC_UNUSED void **state) {
    run(0, 10);
    g_autoptr(GPtrArray) ours = files_in_cache();
    char *bytes;
    size_t length;
    assert_true(g_file_get_contents(ours->pdata[0], &bytes, &length, NULL));
    assert_int_equal(run_with(1, 0, 10, CACHE_LIMITS), 0);

    g_autoptr(GPtrArray) both = files_in_cache();
    for (size_t i = 0; i < both->len; i++) put_bytes(both->pdata[i], bytes, length);
    assert_int_equal(run_with(1, 0, 10, CACHE_LIMITS), 0);
    g_free(bytes);
}

static void damage_loses_values_and_never_changes_one(G_GNUC_UNUSED void **state) {
    enum { COUNT = 20 };
    run(0, COUNT);
    g_autoptr(GPtrArray) paths = files_in_cache();
    g_autofree char *sound = NULL;
    size_t length, losses = 0;
    assert_true(g_file_get_contents(paths->pdata[0], &sound, &length, NULL));
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (size_t round = 0; round < 2 * length; round++) {
        g_autofree char *bytes = g_memdup2(sound, length);
        if (round < length) bytes[round] = (char)(bytes[round] ^ g_rand_int_range(chance, 1, 256));
        g_unlink(paths->pdata[0]);
        g_file_set_contents_full(paths->pdata[0], bytes,
                                 (gssize)(round < length ? length : round - length),
                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL);
        losses += run_with(0, 0, COUNT, (cache_limits){.entries = SIZE_MAX}) < COUNT;
    }
    assert_true(losses > length * 3 / 2);
    run(0, COUNT);
    assert_int_equal(run(0, COUNT), COUNT);
}

static void a_tree_that_keeps_changing_stays_in_a_few_packs(G_GNUC_UNUSED void **state) {
    cache_limits few = {CACHE_LIMITS.bytes, 100, SIZE_MAX};
    run_with(0, 0, 5000, few);
    g_autoptr(GPtrArray) first = files_in_cache();
    for (uint32_t i = 1; i < 90; i++) assert_int_equal(run_with(0, 0, 5000 + i, few), 4999 + i);

    g_autoptr(GPtrArray) paths = files_in_cache();
    for (size_t i = 0; i < paths->len; i++) g_utime(paths->pdata[i], &(struct utimbuf){1, 1});
    few.packs = 8;
    assert_int_equal(run_with(0, 0, 5090, few), 5089);
    assert_int_equal(run_with(0, 0, 5090, few), 5090);
    assert_true(g_file_test(first->pdata[0], G_FILE_TEST_EXISTS));
}

static void the_folder_keeps_its_limits_and_what_is_not_ours(G_GNUC_UNUSED void **state) {
    const char *killed = "cache/akin/0123456789abcdef-0123456789abcdef-01234567.akin-pack.A1B2C3";
    put_text(killed, "half");
    put_text("cache/akin/notes.txt", "mine");
    g_utime(killed, &(struct utimbuf){1, 1});
    g_utime("cache/akin/notes.txt", &(struct utimbuf){1, 1});
    cache_limits limits = {50000, 100, SIZE_MAX};
    for (uint32_t i = 0; i < 20; i++) run_with(i, 0, 100, limits);
    assert_int_equal(run_with(19, 0, 100, limits), 100);
    run_with(20, 0, 10000, limits);

    g_autoptr(GPtrArray) paths = files_in_cache();
    size_t bytes = 0;
    for (size_t i = 0; i < paths->len; i++) bytes += status_of(paths->pdata[i]).st_size;
    assert_in_range(bytes, limits.bytes / 2, limits.bytes);
    assert_true(g_file_test("cache/akin/notes.txt", G_FILE_TEST_EXISTS));
    assert_false(g_file_test(killed, G_FILE_TEST_EXISTS));
}

static void packs_are_read_only_as_far_as_there_is_memory(G_GNUC_UNUSED void **state) {
    run(0, 1000);
    run(1000, 1010);
    assert_int_equal(run_with(0, 0, 1010, (cache_limits){.entries = 1009}), 10);
    assert_int_equal(run_with(0, 0, 1010, (cache_limits){.entries = 1010}), 1010);
}

static void a_folder_that_cannot_be_made_is_no_cache(G_GNUC_UNUSED void **state) {
    put_text("cache", "a file");
    assert_int_equal(run(0, 10) + run(0, 10), 0);
}

static void a_write_that_finds_no_room_leaves_nothing(G_GNUC_UNUSED void **state) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    run(0, 100);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_autoptr(GPtrArray) paths = files_in_cache();
    assert_int_equal(paths->len, 0);
}

static void *run_often(void *seed) {
    for (uint32_t i = 0; i < 100; i++) {
        uint32_t first = i * 7 % 50 * GPOINTER_TO_UINT(seed);
        run_with(0, first, first + 60, (cache_limits){60000, 3, SIZE_MAX});
    }
    return NULL;
}

static void runs_may_share_a_folder(G_GNUC_UNUSED void **state) {
    pthread_t others[3];
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        pthread_create(&others[i], NULL, run_often, GSIZE_TO_POINTER(i + 1));
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) pthread_join(others[i], NULL);
    run(0, 60);
    assert_int_equal(run(0, 60), 60);
}

static const struct CMUnitTest tests[] = {
    scratch_test(values_last_from_run_to_run_in_private_files),
    scratch_test(a_pack_serves_only_its_own_settings),
    scratch_test(damage_loses_values_and_never_changes_one),
    scratch_test(a_tree_that_keeps_changing_stays_in_a_few_packs),
    scratch_test(the_folder_keeps_its_limits_and_what_is_not_ours),
    scratch_test(packs_are_read_only_as_far_as_there_is_memory),
    scratch_test(a_folder_that_cannot_be_made_is_no_cache),
    scratch_test(a_write_that_finds_no_room_leaves_nothing),
    scratch_test(runs_may_share_a_folder),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
