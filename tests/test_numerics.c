/* Training's gradients against finite differences, and its small numerical parts. */
#include "compare/meaning/point.h"
#include "learn/logistic.h"
#include "support.h"
#include "tools/train/lesson.h"

#include <math.h>

enum { GROUPS = 40, COMMON_FEATURES = 30 };

/* Common features, which get rows, and some of the group's own, which do not. */
static bag *random_bag(GRand *random, uint32_t group) {
    sightings found = {0};
    for (int i = 0; i < 25; i++) {
        uint32_t own = 1000 * (group + 1) + below(random, 4);
        uint32_t which = i % 5 ? below(random, COMMON_FEATURES) : own;
        sight(&found, which % FEATURE_KIND_COUNT, which, 0);
    }
    return bag_from(&found);
}

static corpus random_corpus(GRand *random) {
    source s = {.share = 1};
    for (uint32_t g = 0; g < GROUPS; g++) {
        *list_push(&s.taught) = (example_group){s.examples.count, 1 + g % 3};
        for (uint32_t i = 0; i <= g % 3; i++)
            *list_push(&s.examples) = (example){random_bag(random, g), akin_language_at(i)};
    }
    corpus c = {0};
    *list_push(&c) = s;
    return c;
}

/* Returns the slope's size. */
static double check_slope(lesson *l, const batch *b, float *value, double slope) {
    const float nudge = 0.02F, kept = *value;
    *value = kept + nudge;
    double above = lesson_measure(l, b).loss;
    *value = kept - nudge;
    double measured = (above - lesson_measure(l, b).loss) * b->count / (2 * nudge);
    *value = kept;
    if (fabs(measured - slope) > 0.004 + 0.02 * fabs(slope))
        fail_msg("the gradient is %g, but the loss changes by %g", slope, measured);
    return fabs(slope);
}

static void gradients_agree_with_finite_differences(G_GNUC_UNUSED void **state) {
    assert_int_equal(blas_load(NULL), AKIN_OK);
    g_autoptr(GRand) random = random_from(1);
    corpus c = random_corpus(random);
    network n = network_new(&c, 1, NULL);
    assert_int_equal(n.count, COMMON_FEATURES);
    lesson *l = lesson_new(&n, NULL);
    g_autofree batch *b = g_new(batch, 1);
    draw_lesson(b, &c, 1);
    g_autofree parameters *slopes = g_malloc(parameter_bytes(&n));
    lesson_gradient(slopes, l, b);

    parameters *p = n.learned;
    double rows = 0, strengths = 0, kinds = 0, unknown = 0;
    for (uint32_t r = 0; r < n.count; r++) {
        uint32_t k = below(random, ROW_WIDTH);
        rows += check_slope(l, b, &p->rows[r].values[k], slopes->rows[r].values[k]);
        strengths += check_slope(l, b, &p->rows[r].strength.value, slopes->rows[r].strength.value);
    }
    for (size_t k = 0; k < FEATURE_KIND_COUNT; k++) {
        kinds += check_slope(l, b, &p->of_kind[k].value, slopes->of_kind[k].value);
        unknown += check_slope(l, b, &p->unknown[k].value, slopes->unknown[k].value);
    }
    assert_true(rows > 1 && strengths > 1 && kinds > 1 && unknown > 1);
    lesson_free(l);
    network_clear(&n);
    corpus_clear(&c);
}

static void logistic_regression_finds_the_weights_behind_its_cases(G_GNUC_UNUSED void **state) {
    /* Each input is there as a true and a false case, counted by their chances. */
    enum { COUNT = 40 };
    float inputs[COUNT][2], counts[COUNT], weights[2] = {5, 5};
    bool truths[COUNT];
    for (int i = 0; i < COUNT; i++) {
        inputs[i][0] = 1;
        inputs[i][1] = (float)(i >> 1) / 10;
        truths[i] = i & 1;
        counts[i] = 1 / (1 + expf((truths[i] ? 1.F : -1.F) * (2 - 3 * inputs[i][1])));
    }
    fit_logistic(weights, (cases){*inputs, truths, counts, COUNT, 2}, 1e-6);
    assert_float_equal(weights[0], -2, 0.01);
    assert_float_equal(weights[1], 3, 0.01);
}

static void every_kernel_gives_the_exact_dot_products(G_GNUC_UNUSED void **state) {
    enum { ROWS = 11 };
    g_autoptr(GRand) random = random_from(2);
    int8_t bytes[ROWS][VECTOR_WIDTH];
    const int8_t *rows[ROWS];
    for (int r = 0; r < ROWS; r++) {
        rows[r] = bytes[r];
        for (int k = 0; k < VECTOR_WIDTH; k++)
            bytes[r][k] = (int8_t)(r == 0 ? 127 : r == 1 ? -127 : (int)below(random, 255) - 127);
    }
    for (size_t kernel = 0; dot_kernel_at(kernel); kernel++) {
        for (size_t count = 1; count <= ROWS; count++) {
            size_t width = count % 2 ? VECTOR_WIDTH : DOT_STRIDE * count;
            g_autofree int32_t *dots = g_new(int32_t, count);
            dot_kernel_at(kernel)(dots, rows[count - 1], rows, count, width);
            for (size_t r = 0; r < count; r++) {
                for (size_t k = 0; k < width; k++) dots[r] -= bytes[count - 1][k] * bytes[r][k];
                assert_int_equal(dots[r], 0);
            }
        }
    }
}

static void a_table_has_the_cosines_of_single_pairs(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = random_from(3);
    point points[TILE];
    const point *queries[TILE];
    for (int p = 0; p < TILE; p++) {
        float vector[VECTOR_WIDTH];
        for (int k = 0; k < VECTOR_WIDTH; k++)
            vector[k] = p < 3 ? (float)p - 1 : (float)below(random, 255) - 127;
        points[p] = point_from(vector);
        queries[p] = &points[p];
    }
    for (size_t count = 1; count <= TILE; count++) {
        float table[TILE][TILE];
        cosine_table(table, queries, TILE + 1 - count, points, count);
        for (size_t q = 0; q < TILE + 1 - count; q++)
            for (size_t r = 0; r < count; r++)
                assert_true(table[q][r] == cosine_of_points(&points[q], &points[r]));
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(gradients_agree_with_finite_differences),
    cmocka_unit_test(logistic_regression_finds_the_weights_behind_its_cases),
    cmocka_unit_test(every_kernel_gives_the_exact_dot_products),
    cmocka_unit_test(a_table_has_the_cosines_of_single_pairs),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
