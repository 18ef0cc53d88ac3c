/* The search for each point's nearest, in cells. */
#include "compare/meaning/pairing.h"
#include "team.h"

/* Points 2i and 2i + 1 are twins, and each topic has some hundred. */
enum { CELLS = 16, POINTS = CELLS * 256, TOPICS = 11 };

static point twin_point(G_GNUC_UNUSED const void *context, G_GNUC_UNUSED part_reader *reader,
                        uint32_t index) {
    point made = {.scale = 1.0F / 256};
    const uint64_t sources[] = {index / 2 % TOPICS, POINTS + index / 2, 2 * POINTS + index};
    for (size_t s = 0; s < G_N_ELEMENTS(sources); s++)
        for (size_t k = 0; k < 8; k++) made.bytes[mix(mix(sources[s], 0), k) % VECTOR_WIDTH] = 50;
    return made;
}

typedef struct {
    const cells *cells;
    const stage *ties;
} listing;

static void list_ties(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const listing *job = context;
    link_list links = {0};
    add_own_ties(&links, job->ties, &job->cells->points, block);
    set_pair_list pairs = {0};
    for (size_t i = 0; i < links.count; i++)
        *list_push(&pairs) = (set_pair){owner_of(links.at[i]), other_of(links.at[i]), 0};
    g_free(links.at);
    hand_in_pairs(out, pairs, job->cells);
}

static char *describe_nearest(const akin_options *options, G_GNUC_UNUSED unsigned rank,
                              G_GNUC_UNUSED void *context) {
    g_auto(cells) c;
    cells_make(&c, (point_source){POINTS, NULL, twin_point, NULL}, CELLS / 4, options);
    g_autoptr(stage) ties = tie_nearest(&c, 2, NULL, options);
    set_pair_list pairs = collect_pairs(
        for_blocks(&c.points, NULL, 0, list_ties, &(listing){&c, ties}, options), options);
    size_t twins = 0;
    for (size_t i = 0; i < pairs.count; i++) twins += pairs.at[i].a / 2 == pairs.at[i].b / 2;
    uint32_t sum = XXH3_64bits(pairs.at, pairs.count * sizeof *pairs.at);
    g_free(pairs.at);
    return g_strdup_printf("%zu twins, %zu cells, %x", twins, c.count, sum);
}

static void the_search_in_cells_finds_the_twins(G_GNUC_UNUSED void **state) {
    g_autofree char *text = assert_same_when_shared(describe_nearest, NULL);
    g_autofree char *expected = g_strdup_printf(" %d cells", CELLS);
    assert_contains(text, expected);
    assert_true(g_ascii_strtod(text, NULL) >= 0.99 * POINTS / 2);
}

static const struct CMUnitTest tests[] = {scratch_test(the_search_in_cells_finds_the_twins)};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
