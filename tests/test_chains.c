/* The weakest link of the best chain, against Floyd and Warshall's algorithm. */
#include "compare/copied/chains.h"
#include "support.h"

#include <math.h>

enum { SETS = 24 };

static void check_random_graph(GRand *random) {
    float best[SETS][SETS];
    set_pair_list links = {0};
    list_reserve(&links, 1);
    int rarity = g_rand_int_range(random, 2, 40);
    for (uint32_t a = 0; a < SETS; a++) {
        for (uint32_t b = a; b < SETS; b++) {
            bool linked = a != b && g_rand_int_range(random, 0, rarity) == 0;
            best[a][b] = best[b][a] = linked ? (float)g_rand_int_range(random, -4, 5) : -INFINITY;
            if (linked) *list_push(&links) = (set_pair){a, b, best[a][b]};
        }
    }
    for (int via = 0; via < SETS; via++)
        for (int a = 0; a < SETS; a++)
            for (int b = 0; b < SETS; b++)
                best[a][b] = fmaxf(best[a][b], fminf(best[a][via], best[via][b]));

    g_autofree chains *c = chains_new(&links, SETS);
    for (uint32_t a = 0; a < SETS; a++)
        for (uint32_t b = 0; b < SETS; b++)
            if (a != b) assert_true(weakest_link(c, a, b) == best[a][b]);
    g_free(links.at);
}

static void chains_agree_with_the_naive_search(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 200; i++) check_random_graph(random);
}

static const struct CMUnitTest tests[] = {cmocka_unit_test(chains_agree_with_the_naive_search)};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
