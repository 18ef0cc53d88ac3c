#include "base/diff.h"
#include "support.h"

/* Checks what `diff` promises, and counts the partners. */
static uint32_t partners_of(const uint32_t *a, uint32_t a_count, const uint32_t *b,
                            uint32_t b_count) {
    g_autofree uint32_t *partners = diff(a, a_count, b, b_count);
    uint32_t count = 0;
    for (uint32_t i = 0, next = 0; i < a_count; i++) {
        if (partners[i] == DIFF_NONE) continue;
        assert_in_range(partners[i], next, b_count - 1);
        assert_int_equal(a[i], b[partners[i]]);
        next = partners[i] + 1;
        count++;
    }
    return count;
}

static void short_sequences_get_every_partner(G_GNUC_UNUSED void **state) {
    const uint32_t a[] = {1, 2, 3, 1, 2, 2, 1}, b[] = {3, 2, 1, 2, 1, 3};
    assert_int_equal(partners_of(a, 7, b, 6), 4);
    assert_int_equal(partners_of(a, 7, a, 7), 7);
    assert_int_equal(partners_of(a, 7, NULL, 0), 0);
    assert_int_equal(partners_of(NULL, 0, b, 6), 0);
}

static void what_edits_left_alone_is_found(G_GNUC_UNUSED void **state) {
    enum { COUNT = 20000 };
    static uint32_t a[COUNT], b[2 * COUNT];
    for (uint32_t seed = 0; seed < 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        uint32_t kept = 0, b_count = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            a[i] = g_rand_int_range(random, 0, 16 << seed);
            int edit = g_rand_int_range(random, 0, 50);
            if (edit == 0) b[b_count++] = g_rand_int_range(random, 0, 16);
            if (edit == 1 || i / 1000 == 7) continue;
            b[b_count++] = a[i];
            kept++;
        }
        assert_in_range(partners_of(a, COUNT, b, b_count), kept - kept / 500, COUNT);
    }
}

static void sequences_without_landmarks_end(G_GNUC_UNUSED void **state) {
    enum { COUNT = 6000 };
    static uint32_t a[COUNT], b[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) a[i] = i % 2, b[i] = i % 3;
    assert_in_range(partners_of(a, COUNT, b, COUNT), COUNT * 6 / 10, COUNT);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(short_sequences_get_every_partner),
    cmocka_unit_test(what_edits_left_alone_is_found),
    cmocka_unit_test(sequences_without_landmarks_end),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
