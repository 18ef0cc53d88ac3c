/* The measures of `akin eval`, against worked examples and against their definitions. */
#include "support.h"
#include "tools/eval/queries.h"
#include "tools/eval/ranking.h"

#include <math.h>
#include <stdlib.h>

#define assert_near(actual, expected) assert_true(fabs((actual) - (expected)) < 1e-9)

typedef struct {
    float score;
    bool is_true;
} item;

/* The items, best first, as one ranking and as one query. */
static akin_evaluation measure(const item *items, size_t count) {
    ranking r = {0};
    query q[2] = {0};
    for (size_t i = 0; i < count; i++) {
        ranking_add(&r, items[i].score, items[i].is_true);
        query_add(q, items[i].score, items[i].is_true);
    }
    akin_evaluation e = {0};
    ranking_finish(&r, &e);
    queries_finish(q, 2, &e);
    g_free((void *)e.curve);
    e.curve = NULL;
    return e;
}

static void a_ranking_without_ties(G_GNUC_UNUSED void **state) {
    akin_evaluation e = measure((item[]){{0.9F, 1}, {0.8F, 0}, {0.75F, 1}, {0.1F, 0}}, 4);
    assert_near(e.map, (1 + 2.0 / 3) / 2);
    assert_near(e.auc, 0.75);
    assert_near(e.best_f1, 0.8);
    assert_near(e.best_threshold, 0.75);
    assert_int_equal(e.queries, 1);
    assert_near(e.mrr, 1);
    assert_near(e.top1, 1);
    assert_near(e.ndcg10, 1.5 / (1 + 1 / log2(3)));
}

static void ties_move_together_and_a_lost_pair_earns_nothing(G_GNUC_UNUSED void **state) {
    akin_evaluation e = measure((item[]){{0.5F, 1}, {0.5F, 0}, {NOT_FOUND, 1}, {NOT_FOUND, 0}}, 4);
    assert_near(e.map, 0.25);
    assert_near(e.auc, 0.5);
    assert_near(e.best_f1, 0.5);
    assert_near(e.mrr, 0.5);
    assert_near(e.top1, 0);
    assert_near(e.ndcg10, (1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3)));
}

static akin_evaluation measure_naively(const item *items, size_t count) {
    akin_evaluation e = {0};
    double positives = 0, ideal = 0, earlier_hits = 0;
    for (size_t i = 0; i < count; i++) positives += items[i].is_true;
    for (const item *x = items; x < items + count; x++) {
        if (!x->is_true) continue;
        double hits = 0, misses = 0;
        for (const item *y = items; y < items + count; y++) {
            if (y->score >= x->score) *(y->is_true ? &hits : &misses) += 1;
            if (!y->is_true) e.auc += (x->score > y->score) + 0.5 * (x->score == y->score);
        }
        if (x->score != NOT_FOUND) {
            e.map += hits / (hits + misses) / positives;
            e.best_f1 = fmax(e.best_f1, 2 * hits / (hits + misses + positives));
        }
        double rank = misses + ++earlier_hits;
        e.mrr = fmax(e.mrr, 1 / rank);
        if (rank <= 10) e.ndcg10 += 1 / log2(rank + 1);
        if (earlier_hits <= 10) ideal += 1 / log2(earlier_hits + 1);
    }
    e.auc /= positives * ((double)count - positives);
    e.ndcg10 /= ideal;
    e.top1 = e.mrr == 1;
    return e;
}

static int best_first(const void *left, const void *right) {
    const item *x = left, *y = right;
    return (x->score < y->score) - (x->score > y->score);
}

static void random_rankings_agree_with_the_definitions(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 500; round++) {
        item items[60];
        int count = g_rand_int_range(random, 2, 60), levels = g_rand_int_range(random, 1, 30);
        for (int i = 0; i < count; i++) {
            int level = g_rand_int_range(random, -1, levels);
            items[i].score = level < 0 ? NOT_FOUND : (float)level / (float)levels;
            items[i].is_true = i < 2 ? i : g_rand_boolean(random);
        }
        qsort(items, count, sizeof *items, best_first);
        akin_evaluation fast = measure(items, count), naive = measure_naively(items, count);
        assert_near(fast.map, naive.map);
        assert_near(fast.auc, naive.auc);
        assert_near(fast.best_f1, naive.best_f1);
        assert_near(fast.mrr, naive.mrr);
        assert_near(fast.top1, naive.top1);
        assert_near(fast.ndcg10, naive.ndcg10);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_ranking_without_ties),
    cmocka_unit_test(ties_move_together_and_a_lost_pair_earns_nothing),
    cmocka_unit_test(random_rankings_agree_with_the_definitions),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
