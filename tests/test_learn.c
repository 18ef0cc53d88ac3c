/* Sparse products, the SVD and the classifiers, against their definitions and worked examples. */
#include "learn/gram.h"
#include "learn/svd.h"
#include "learn/tree.h"
#include "support.h"

enum { ROWS = 90, COLUMNS = 140, WIDTH = 3 };

/* Low columns are common and high ones rare. The first row has them all, which fixes their order.
 */
static sparse_matrix random_counts(float dense[ROWS][COLUMNS], GRand *random) {
    static term terms[ROWS][COLUMNS];
    sparse_vector rows[ROWS] = {0};
    for (int r = 0; r < ROWS; r++) {
        rows[r].at = terms[r];
        for (int c = 0; c < COLUMNS; c++) {
            bool has = !r || (r != 7 && !g_rand_int_range(random, 0, 1 + c / 4));
            dense[r][c] = has ? (float)g_rand_int_range(random, 1, 9) : 0;
            if (has) terms[r][rows[r].count++] = (term){(c + 1) * 0x9e3779b1U, dense[r][c]};
        }
    }
    return sparse_from_rows(rows, ROWS);
}

static void any_block_of_products_is_exact(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static float dense[ROWS][COLUMNS];
    gram g = gram_of_sparse(random_counts(dense, random));
    assert_in_range(g.dense.columns, 10, COLUMNS - 10);
    for (int round = 0; round < 20; round++) {
        int row = g_rand_int_range(random, 0, ROWS), column = g_rand_int_range(random, 0, ROWS);
        matrix block = matrix_new(ROWS - row, g_rand_int_range(random, 0, ROWS - column) + 1);
        gram_block(block, &g, row, column);
        for (int r = 0; r < block.rows; r++)
            for (int c = 0; c < block.columns; c++)
                assert_true(matrix_row(block, r)[c] ==
                            dot_product(dense[row + r], dense[column + c], COLUMNS));
        assert_true(g.squares[row] == dot_product(dense[row], dense[row], COLUMNS));
        g_free(block.at);
    }
    gram_clear(&g);
}

static void the_truncated_svd_has_the_full_ones_first_values(G_GNUC_UNUSED void **state) {
    enum { RANK = 8 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    static float dense[ROWS][COLUMNS];
    g_auto(sparse_matrix) m = random_counts(dense, random);
    matrix turned = matrix_new(COLUMNS, ROWS), reduced = matrix_new(ROWS, RANK);
    for (int i = 0; i < ROWS * COLUMNS; i++) turned.at[i] = dense[i % ROWS][i / ROWS];
    float all[ROWS], first[RANK];
    make_singular_vectors(turned, all);
    matrix right = truncated_svd(first, &m, RANK, NULL);
    sparse_multiply(reduced, &m, right, NULL);
    for (int i = 0; i < RANK; i++) {
        assert_float_equal(first[i] / all[i], 1, 1e-3);
        for (int k = 0; k < RANK; k++) {
            float product = 0;
            for (int r = 0; r < ROWS; r++)
                product += matrix_row(reduced, r)[i] * matrix_row(reduced, r)[k];
            assert_float_equal(product / (all[i] * all[k]), i == k, 1e-2);
        }
    }
    g_free(turned.at);
    g_free(reduced.at);
    g_free(right.at);
}

static void a_threshold_is_the_greatest_value_below_the_best_split(G_GNUC_UNUSED void **state) {
    const float inputs[] = {0.1F, 0.2F, 0.3F, 0.35F, 0.4F, 0.8F, 0.85F, 0.9F, 0.95F};
    const bool truths[] = {0, 0, 1, 0, 0, 1, 1, 1, 1};
    assert_true(learn_threshold((cases){inputs, truths, NULL, 9, 1}, 0, 0).cut == 0.4F);
    /* A side must have two cases. */
    assert_true(learn_threshold((cases){inputs, (bool[]){0, 1, 1, 1, 1}, NULL, 5, 1}, 0, 0).cut ==
                0.2F);
    assert_float_equal(information_gain((tally){{4, 4}}, (tally){{4, 0}}), 1, 1e-6);
    assert_float_equal(information_gain((tally){{4, 4}}, (tally){{1, 1}}), 0, 1e-6);
}

static void naive_bayes_gives_the_log_odds_of_two_bells(G_GNUC_UNUSED void **state) {
    /* Means 1 and 6, deviations 1 and 2. At 4: (9 - 1) / 2 - ln 2. */
    classifier c =
        learn_naive_bayes((cases){(float[]){0, 2, 4, 8}, (bool[]){0, 0, 1, 1}, NULL, 4, 1}, 0, 0);
    float odds = 4 - logf(2);
    assert_float_equal(classify_one(&c, (float[]){4}), (1 + odds / (odds + 4)) / 2, 1e-6);
    classifier_clear(&c);
}

typedef struct {
    float inputs[8000][WIDTH];
    bool truths[8000];
} table;

/* True if the first input is high, unless the second is. The third is noise. */
static cases corner(table *t, size_t count, uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < WIDTH; k++) t->inputs[i][k] = (float)g_rand_double(random);
        t->truths[i] = t->inputs[i][0] > 0.36F && t->inputs[i][1] < 0.82F;
    }
    return (cases){t->inputs[0], t->truths, NULL, count, WIDTH};
}

/* Also checks that cases score the same side by side as alone. */
static double accuracy_of(const classifier *c) {
    enum { COUNT = 333 };
    static table t;
    corner(&t, COUNT, 99);
    float columns[WIDTH][COUNT], scores[COUNT];
    for (int i = 0; i < COUNT * WIDTH; i++)
        columns[i % WIDTH][i / WIDTH] = t.inputs[i / WIDTH][i % WIDTH];
    classify(scores, c, (const float *[]){columns[0], columns[1], columns[2]}, COUNT);
    double right = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_true(scores[i] == classify_one(c, t.inputs[i]) && scores[i] >= 0 && scores[i] <= 1);
        right += (scores[i] > c->cut) == t.truths[i];
    }
    return right / COUNT;
}

static void each_learner_learns_a_corner_whatever_the_threads(G_GNUC_UNUSED void **state) {
    const struct {
        learner *learn;
        size_t count;
        double least;
    } rows[] = {{learn_random_forest, 300, 0.97},
                {learn_tuned_forest, 300, 0.97},
                {learn_adaboost, 300, 0.97},
                {learn_naive_bayes, 300, 0.8},
                {learn_hoeffding_tree, 8000, 0.97}};
    static table t;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        cases data = corner(&t, rows[i].count, 3);
        classifier one = rows[i].learn(data, 5, 1), three = rows[i].learn(data, 5, 3);
        assert_true(classifier_is_sound(&one));
        assert_in_range(1000 * accuracy_of(&one), 1000 * rows[i].least, 1000);
        assert_int_equal(one.nodes.count, three.nodes.count);
        assert_memory_equal(one.nodes.at, three.nodes.at, one.nodes.count * sizeof(tree_node));
        classifier_clear(&one);
        classifier_clear(&three);
    }
}

static void a_hoeffding_tree_splits_once_it_is_sure(G_GNUC_UNUSED void **state) {
    static table t;
    classifier early = learn_hoeffding_tree(corner(&t, 198, 4), 0, 0);
    classifier late = learn_hoeffding_tree(corner(&t, 600, 4), 0, 0);
    assert_int_equal(early.nodes.count, 1);
    assert_true(late.nodes.at->high && late.nodes.at->input == 0);
    assert_float_equal(late.nodes.at->value, 0.36, 0.15);
    classifier_clear(&early);
    classifier_clear(&late);
}

/* The root splits at case 199. Its high side inherits half of those, and is then given cases that a
 * second input parts as clearly. */
static void a_new_leaf_waits_for_cases_of_its_own(G_GNUC_UNUSED void **state) {
    static table t;
    for (size_t i = 0; i < 400; i++) {
        t.truths[i] = i % 2;
        t.inputs[i][0] = i >= 199 || t.truths[i] ? 1 : 0;
        t.inputs[i][1] = i >= 199 && t.truths[i] ? 1 : 0;
    }
    const size_t nodes_after[][2] = {{198, 1}, {199, 3}, {399, 3}, {400, 5}};
    for (size_t i = 0; i < G_N_ELEMENTS(nodes_after); i++) {
        cases data = {t.inputs[0], t.truths, NULL, nodes_after[i][0], WIDTH};
        classifier c = learn_hoeffding_tree(data, 0, 0);
        assert_int_equal(c.nodes.count, nodes_after[i][1]);
        classifier_clear(&c);
    }
}

static void a_tuned_forest_lowers_its_cut_for_a_rare_class(G_GNUC_UNUSED void **state) {
    static table t;
    cases data = corner(&t, 600, 6);
    for (size_t i = 0; i < data.count; i++) t.truths[i] = t.inputs[i][0] > 0.8F && i % 4 == 0;
    classifier c = learn_tuned_forest(data, 0, 0);
    assert_true(c.cut < 0.3F);
    classifier_clear(&c);
}

static void nodes_that_are_no_trees_are_refused(G_GNUC_UNUSED void **state) {
    tree_node nodes[3] = {{.high = 2}};
    classifier c = {SCORE_VOTES, 0.5F, 1, .nodes = {nodes, 3, 3}};
    assert_true(classifier_is_sound(&c));
    const tree_node roots[] = {{.high = 1}, {.high = 3}, {.high = 2, .input = 1}, {.bells = 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        nodes[0] = roots[i];
        assert_false(classifier_is_sound(&c));
    }
    nodes[0] = (tree_node){.high = 2};
    c.nodes.count = 2;
    assert_false(classifier_is_sound(&c));
}

static void numbers_that_give_no_score_are_refused(G_GNUC_UNUSED void **state) {
    const struct {
        score_form form;
        float value;
        bell bell;
        bool is_sound;
    } rows[] = {{SCORE_VOTES, 1, {0, 1}, true},        {SCORE_ODDS, -5, {0, 1}, true},
                {SCORE_VOTES, -5, {0, 1}, false},      {SCORE_VOTES, 1.5F, {0, 1}, false},
                {SCORE_ODDS, INFINITY, {0, 1}, false}, {SCORE_ODDS, 0, {1e30F, 1}, false},
                {SCORE_ODDS, 0, {0, 1e-30F}, false},   {SCORE_ODDS, 0, {0, INFINITY}, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        classifier c = {rows[i].form, 0.5F, 1,
                        .nodes = {&(tree_node){.value = rows[i].value}, 1, 1},
                        .bells = {&(bell_pair){{{0, 1}, rows[i].bell}}, 1, 1}};
        assert_int_equal(classifier_is_sound(&c), rows[i].is_sound);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(any_block_of_products_is_exact),
    cmocka_unit_test(the_truncated_svd_has_the_full_ones_first_values),
    cmocka_unit_test(a_threshold_is_the_greatest_value_below_the_best_split),
    cmocka_unit_test(naive_bayes_gives_the_log_odds_of_two_bells),
    cmocka_unit_test(each_learner_learns_a_corner_whatever_the_threads),
    cmocka_unit_test(a_hoeffding_tree_splits_once_it_is_sure),
    cmocka_unit_test(a_new_leaf_waits_for_cases_of_its_own),
    cmocka_unit_test(a_tuned_forest_lowers_its_cut_for_a_rare_class),
    cmocka_unit_test(nodes_that_are_no_trees_are_refused),
    cmocka_unit_test(numbers_that_give_no_score_are_refused),
};

int main(void) { return blas_load(NULL) || cmocka_run_group_tests(tests, NULL, NULL); }
