/* The parts of the search for functions that know nothing of code. */
#include "compare/functions/lanes.h"
#include "compare/functions/stars.h"
#include "support.h"

/* Items on a line, each alike to those next to it. */
static float score_on_line(G_GNUC_UNUSED void *context, uint32_t a, uint32_t b) {
    return 1 - 0.2F * (float)(MAX(a, b) - MIN(a, b));
}

static void a_chain_is_not_one_class_and_loses_no_item(G_GNUC_UNUSED void **state) {
    for (uint32_t count = 2; count < 20; count++) {
        set_pair_list pairs = {0};
        for (uint32_t i = 1; i < count; i++) *list_push(&pairs) = (set_pair){i - 1, i, 0.8F};
        ray_list stars = {0};
        stars_form(&stars, &(star_rules){count, &pairs, 0.7F, .score = score_on_line});
        uint32_t seen = 0;
        for (const ray *r = stars.at, *centre = r; r < stars.at + stars.count; r++) {
            if (r->is_centre) centre = r;
            assert_true(centre + 1 < stars.at + stars.count && !centre[1].is_centre);
            assert_true(score_on_line(NULL, centre->item, r->item) >= 0.7F);
            seen |= 1U << r->item;
        }
        assert_int_equal(seen, (1U << count) - 1);
        g_free(stars.at);
        g_free(pairs.at);
    }
}

/* The list is too long for all pairs to be compared. Twins share three quarters of their sets. */
static void near_signatures_are_paired_in_a_long_list(G_GNUC_UNUSED void **state) {
    enum { COUNT = 6000, SIZE = 40 };
    g_autofree signed_item *items = g_new(signed_item, COUNT);
    g_autoptr(GRand) chance = g_rand_new_with_seed(3);
    uint32_t set[SIZE];
    for (uint32_t i = 0; i < COUNT; i++) {
        for (size_t k = 0; k < (i % 2 ? SIZE / 4 : SIZE); k++) set[k] = g_rand_int(chance);
        items[i] = (signed_item){signature_of_set(set, SIZE), i, .kind = i};
    }
    set_pair_list pairs = {0};
    signatures_pair(&pairs, items, COUNT, (nearness){4, 170, 1, false});
    set_pairs_tidy(&pairs);
    assert_int_equal(pairs.count, COUNT / 2);
    for (size_t i = 0; i < pairs.count; i++) assert_int_equal(pairs.at[i].a ^ 1, pairs.at[i].b);
    g_free(pairs.at);
}

static void all_kernels_agree(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(4);
    signature_lanes sides[2];
    for (signature_lanes *s = sides; s < sides + 2; s++) {
        for (size_t i = 0; i < LANES; i++) {
            for (size_t w = 0; w < SIGNATURE_WORDS; w++)
                s->words[w][i] = (uint64_t)g_rand_int(chance) << 32 | g_rand_int(chance);
            s->bounds[i] = g_rand_int_range(chance, 235, 265);
            s->kinds[i] = g_rand_int_range(chance, 0, 4);
        }
    }
    uint64_t first[LANES * LANES], other[LANES * LANES];
    uint64_t near = lanes_kernel_at(0)(first, &sides[0], &sides[1]);
    assert_in_range(__builtin_popcountll(near), 8, 56);
    for (size_t k = 1; lanes_kernel_at(k); k++) {
        assert_int_equal(lanes_kernel_at(k)(other, &sides[0], &sides[1]), near);
        assert_memory_equal(other, first, sizeof first);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_chain_is_not_one_class_and_loses_no_item),
    cmocka_unit_test(all_kernels_agree),
    cmocka_unit_test(near_signatures_are_paired_in_a_long_list),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
