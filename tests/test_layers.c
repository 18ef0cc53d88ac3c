/* The parts of src/learn that OneSpace is made of. */
#include "support.h"

#include "learn/cbow.h"
#include "learn/lanes.h"
#include "learn/logistic.h"
#include "learn/nadam.h"
#include "learn/procrustes.h"
#include "learn/tower.h"
#include "learn/transport.h"
#include "learn/tsne.h"

static matrix random_matrix(size_t rows, size_t columns, dice *d) {
    matrix m = matrix_new(rows, columns);
    for (size_t i = 0; i < rows * columns; i++) m.at[i] = 2 * dice_share(d) - 1;
    return m;
}

static void quick_logistic_is_the_logistic(G_GNUC_UNUSED void **state) {
    for (int i = -2000; i <= 2000; i++)
        assert_float_equal(quick_logistic((float)i / 20), logistic((float)i / 20), 2e-6);
}

/* One cell at a time, in doubles, as the textbooks write it. */
static void plain_lstm(double *outputs, const lstm *l, size_t sequence) {
    double cell[CELLS] = {0}, last[CELLS] = {0};
    size_t start = l->starts[sequence], length = l->starts[sequence + 1] - start;
    for (size_t step = 0; step < length; step++) {
        size_t at = start + (l->is_reversed ? length - 1 - step : step);
        double sums[GATES];
        for (int g = 0; g < GATES; g++) {
            sums[g] = matrix_row(l->weights, l->weights.rows - 1)[g];
            for (int k = 0; k < CELLS; k++) sums[g] += last[k] * matrix_row(l->weights, k)[g];
            for (int k = 0; k < l->inputs.columns; k++)
                sums[g] += matrix_row(l->inputs, at)[k] * matrix_row(l->scales, sequence)[k] *
                           matrix_row(l->weights, CELLS + k)[g];
        }
        for (int k = 0; k < CELLS; k++) {
            cell[k] = cell[k] / (1 + exp(-sums[CELLS + k])) +
                      CLAMP(sums[3 * CELLS + k], 0, 6) / (1 + exp(-sums[k]));
            outputs[at * CELLS + k] = last[k] = MIN(cell[k], 6) / (1 + exp(-sums[2 * CELLS + k]));
        }
    }
}

static void a_batch_gives_what_each_sequence_gives_alone(G_GNUC_UNUSED void **state) {
    enum { COUNT = 4, POSITIONS = 20, WIDTH = 7 };
    dice d = dice_for(1, 0);
    g_auto(matrix) weights = matrix_new(lstm_rows(WIDTH), GATES);
    start_weights(weights, &d);
    for (int g = 0; g < GATES; g++) matrix_row(weights, weights.rows - 1)[g] = dice_share(&d);
    g_auto(matrix) inputs = random_matrix(POSITIONS, WIDTH, &d);
    g_auto(matrix) scales = random_matrix(COUNT, WIDTH, &d);
    g_auto(matrix) outputs = matrix_new(POSITIONS, CELLS);
    for (int run = 0; run < 4; run++) {
        lstm l = {weights, run & 1, COUNT, (uint32_t[]){0, 9, 14, 19, POSITIONS},
                  inputs,  NULL,    scales};
        lstm_trace trace = {0};
        lstm_forward(outputs, run & 2 ? &trace : NULL, &l);
        g_free(trace.at);
        double expected[POSITIONS * CELLS];
        for (size_t i = 0; i < COUNT; i++) plain_lstm(expected, &l, i);
        for (int i = 0; i < POSITIONS * CELLS; i++)
            assert_float_equal(outputs.at[i], expected[i], 1e-4);
    }
}

/* `width` weights in every `period`, from `first` up to `end`. */
typedef struct {
    size_t first, end, width, period;
} band;

/* Nudges a band of weights along its slopes, each by a random factor, so that a wrong slope in it
 * shows, and so that the change stands out from rounding. */
static void check_band(siamese *n, const siamese_batch *b, const float *slopes, band of, dice *d) {
    size_t first = of.first, count = of.end - of.first;
    size_t size = siamese_size(n);
    g_autofree float *start = g_memdup2(n->weights, size * sizeof *start),
                     *unused = g_new(float, size);
    g_autofree float *way = g_new(float, count);
    double squares = 0, expected = 0, losses[2];
    for (size_t i = 0; i < count; i++) {
        way[i] = i % of.period < of.width ? copysignf(dice_share(d), slopes[first + i]) : 0;
        squares += way[i] * way[i];
        expected += way[i] * slopes[first + i];
    }
    double nudge = 2e-3 / sqrt(squares);
    siamese_desk *desk = siamese_desk_new();
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < count; i++)
            n->weights[first + i] = (float)(start[first + i] + (2 * side - 1) * nudge * way[i]);
        losses[side] = siamese_slopes(unused, n, b, desk, &(akin_options){.jobs = 1});
    }
    siamese_desk_free(desk);
    memcpy(n->weights, start, size * sizeof *start);
    assert_true(expected > 0);
    assert_float_equal((losses[1] - losses[0]) / (2 * nudge * expected), 1, 0.02);
}

static void slopes_match_finite_differences(G_GNUC_UNUSED void **state) {
    enum { ITEMS = 19, WORDS = 30, WIDTH = 12, LONGEST = 40, BAND = 4000 };
    for (int run = 0; run < 3; run++) {
        dice d = dice_for(2, run);
        siamese n = {run < 2, run == 1 ? 2 : 1, WIDTH, NULL};
        siamese_start(&n, run);
        g_auto(matrix) inputs = random_matrix(WORDS, WIDTH, &d);
        uint32_t rows[ITEMS + LONGEST];
        for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
            rows[i] = n.is_recurrent ? dice_below(&d, WORDS) : i % WORDS;
        siamese_item items[ITEMS];
        siamese_pair pairs[ITEMS];
        for (uint32_t i = 0; i < ITEMS; i++) {
            items[i] = (siamese_item){
                i % n.towers, n.is_recurrent ? 1 + i * i * LONGEST / (ITEMS * ITEMS) : 1, rows + i};
            pairs[i] = (siamese_pair){i, (i + 7) % ITEMS, i % 3 == 0, dice_share(&d)};
        }
        siamese_batch b = {inputs, items, ITEMS, pairs, ITEMS, 0.25F, 5};
        size_t size = siamese_size(&n);
        g_autofree float *slopes = g_new(float, size);
        siamese_desk *desk = siamese_desk_new();
        siamese_slopes(slopes, &n, &b, desk, NULL);
        siamese_desk_free(desk);
        for (size_t first = 0, step = BAND * n.towers; first < size; first += step)
            check_band(&n, &b, slopes, (band){first, MIN(first + step, size), 1, 1}, &d);
        for (size_t gate = 0; n.is_recurrent && gate < GATES; gate += CELLS)
            check_band(&n, &b, slopes, (band){size - tower_size(&n) + gate, size, CELLS, GATES},
                       &d);
        g_free(n.weights);
    }
}

static void no_length_overflows_a_tower(G_GNUC_UNUSED void **state) {
    enum { LENGTH = 3000 };
    siamese n = {true, 1, 1, NULL};
    siamese_start(&n, 0);
    for (size_t i = 0; i < siamese_size(&n); i++) n.weights[i] = 1;
    g_autofree uint32_t *rows = g_new0(uint32_t, LENGTH);
    g_auto(matrix) codes = siamese_encode(&n, (matrix){(float[]){1}, 1, 1, 1},
                                          &(siamese_item){0, LENGTH, rows}, 1, NULL);
    for (int k = 0; k < CODE_WIDTH; k++) assert_float_equal(codes.at[k], 6, 1e-3);
    g_free(n.weights);
}

static void nadam_looks_ahead_and_refuses_what_is_not_finite(G_GNUC_UNUSED void **state) {
    float weight = 0;
    moments memory = {0};
    assert_true(nadam_step(&weight, &memory, (float[]){0.5F}, 1, 1, 0.1F));
    assert_float_equal(weight, -0.1 * (1 + 0.9 * 0.1 / (1 - 0.81)), 1e-5);
    for (size_t step = 2; step < 300; step++)
        nadam_step(&weight, &memory, (float[]){weight - 3}, 1, step, 0.1F);
    assert_false(nadam_step(&weight, &memory, (float[]){NAN}, 1, 300, 0.1F));
    assert_float_equal(weight, 3, 1e-2);
}

static float cosine(const word_vectors *v, const char *a, const char *b) {
    float product;
    multiply((matrix){&product, 1, 1, 1}, 1, matrix_rows(v->rows, (int)word_vectors_find(v, a), 1),
             matrix_rows(v->rows, (int)word_vectors_find(v, b), 1), true);
    return product;
}

static void words_in_like_company_lie_close(G_GNUC_UNUSED void **state) {
    enum { TOPICS = 20, WORDS = 10 };
    dice d = dice_for(3, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 3000; i++)
        for (int k = 0; k < 8; k++)
            g_string_append_printf(text, "t%dw%u%c", i % TOPICS, dice_below(&d, WORDS),
                                   k < 7 ? ' ' : '\n');
    for (int i = 0; i < CBOW_LEAST_COUNT; i++)
        g_string_append(text, i ? "enough rare\n" : "enough\n");
    g_auto(word_vectors) v = cbow((const char *[]){text->str}, 1, 0, NULL);
    assert_int_equal(v.rows.rows, TOPICS * WORDS + 2);
    assert_int_equal(word_vectors_find(&v, "rare"), NO_WORD);
    make_rows_unit(v.rows);
    for (int topic = 1; topic < TOPICS; topic++) {
        g_autofree char *other = g_strdup_printf("t%dw1", topic);
        assert_true(cosine(&v, "t0w0", "t0w1") > cosine(&v, "t0w0", other) + 0.1);
    }
}

static const char *read_bytes(word_vectors *out, const char *text, size_t length) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, length);
    return word2vec_read(out, bytes);
}

static void word2vec_files_come_back_whole(G_GNUC_UNUSED void **state) {
    static const char TYPED[] = "\xef\xbb\xbf"
                                "2 3\r\nnaïve 1 -2.5 1e-3 \r\n\r\n12\t0.1\t0.2\t0.3";
    g_auto(word_vectors) v = {0};
    assert_null(read_bytes(&v, TYPED, strlen(TYPED)));
    assert_float_equal(matrix_row(v.rows, word_vectors_find(&v, "naïve"))[1], -2.5, 0);
    for (int as_text = 0; as_text < 2; as_text++) {
        g_autoptr(GString) file = word2vec_write(&v, as_text);
        g_auto(word_vectors) back = {0};
        assert_null(read_bytes(&back, file->str, file->len));
        assert_string_equal(back.words->pdata[2], "12");
        assert_memory_equal(back.rows.at, v.rows.at, 9 * sizeof(float));
        for (size_t length = 0; !as_text && length < file->len - 1; length++) {
            word_vectors none;
            assert_non_null(read_bytes(&none, file->str, length));
        }
    }
    static const char *const BAD[][2] = {{"a 1 2\n", "does not start"},
                                         {"1 2\na 1 nan\n", "not finite"},
                                         {"2 2\na 1 2\nb 1\n", "too few"},
                                         {"1 1\na 1\nb 2\n", "first line"},
                                         {"1 9999\n", "dimensions"}};
    for (size_t i = 0; i < G_N_ELEMENTS(BAD); i++) {
        word_vectors none;
        assert_contains(read_bytes(&none, BAD[i][0], strlen(BAD[i][0])), BAD[i][1]);
    }
}

enum { UNITS = 10, PLACES = 6 };

/* Gives each unit of mass a place, and returns the number of places. */
static size_t spread(int64_t *masses, size_t *places, dice *d) {
    size_t last = 0;
    for (size_t i = 0; i < UNITS; i++)
        masses[places[i] = last += i && last + 1 < PLACES && dice_below(d, 2)]++;
    return last + 1;
}

static void transport_is_the_best_assignment_of_units(G_GNUC_UNUSED void **state) {
    for (int run = 0; run < 300; run++) {
        dice d = dice_for(4, run);
        int64_t supplies[PLACES] = {0}, demands[PLACES] = {0}, best[1 << UNITS] = {0};
        size_t from[UNITS], to[UNITS];
        int32_t costs[PLACES * LANES];
        transport t = {spread(supplies, from, &d), spread(demands, to, &d), supplies, demands,
                       costs};
        for (size_t i = 0; i < G_N_ELEMENTS(costs); i++)
            costs[i] =
                i % LANES < t.sinks ? (int32_t)dice_below(&d, run % 2 ? 4 : DEAREST) : DEAREST;
        for (unsigned taken = 1; taken < 1 << UNITS; taken++) {
            best[taken] = INT64_MAX;
            const int32_t *row = costs + from[__builtin_popcount(taken) - 1] * LANES;
            for (size_t k = 0; k < UNITS; k++)
                if (taken >> k & 1)
                    best[taken] = MIN(best[taken], best[taken ^ 1 << k] + row[to[k]]);
        }
        int64_t least = best[(1 << UNITS) - 1];
        assert_int_equal(transport_cost(&t), least);
        assert_true(transport_bound(&t) <= least);
    }
}

/* Each mass has a cheap route to one small sink, which the plain bound of nearest sinks falls for.
 */
static void the_bound_of_a_wide_transport_is_close(G_GNUC_UNUSED void **state) {
    enum { SIDE = 40, WIDTH = 3 * LANES };
    dice d = dice_for(4, 0);
    int64_t masses[SIDE];
    int32_t costs[SIDE * WIDTH];
    for (size_t i = 0; i < SIDE; i++) masses[i] = 1 + dice_below(&d, 9);
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        int32_t usual = DEAREST / 2 + (int32_t)dice_below(&d, DEAREST / 4);
        costs[i] = i % WIDTH >= SIDE         ? DEAREST
                   : i % WIDTH && i >= WIDTH ? usual
                                             : usual - DEAREST / 8;
    }
    transport t = {SIDE, SIDE, masses, masses, costs};
    int64_t least = transport_cost(&t);
    assert_in_range(transport_bound(&t), least / 100 * 97, least);
}

static void procrustes_finds_a_rotation_again(G_GNUC_UNUSED void **state) {
    dice d = dice_for(5, 0);
    g_auto(matrix) turn = random_matrix(6, 6, &d);
    make_singular_vectors(turn, (float[6]){0});
    g_auto(matrix) from = random_matrix(40, 6, &d);
    g_auto(matrix) to = matrix_new(40, 6);
    multiply(to, 3, from, turn, false);
    g_auto(matrix) found = procrustes(from, to);
    for (int i = 0; i < 36; i++) assert_float_equal(found.at[i], turn.at[i], 1e-4);
}

static void a_map_keeps_clusters_apart(G_GNUC_UNUSED void **state) {
    enum { COUNT = 60, CLUSTERS = 3 };
    dice d = dice_for(6, 0);
    g_auto(matrix) points = random_matrix(COUNT, 10, &d);
    for (int i = 0; i < COUNT; i++) matrix_row(points, i)[i % CLUSTERS] += 8;
    g_auto(matrix) places = tsne(points, NULL);
    float farthest_in = 0, nearest_out = INFINITY;
    for (int i = 0; i < COUNT; i++) {
        for (int k = 0; k < i; k++) {
            float *a = matrix_row(places, i), *b = matrix_row(places, k),
                  gap = hypotf(a[0] - b[0], a[1] - b[1]);
            if ((i - k) % CLUSTERS) nearest_out = MIN(nearest_out, gap);
            if (!((i - k) % CLUSTERS)) farthest_in = MAX(farthest_in, gap);
        }
    }
    assert_true(farthest_in < nearest_out);
    g_auto(matrix) two = tsne(matrix_rows(points, 0, 2), NULL);
    for (int i = 0; i < 4; i++) assert_true(isfinite(two.at[i]));
}

static void a_map_of_no_clusters_does_not_collapse(G_GNUC_UNUSED void **state) {
    enum { COUNT = 200 };
    dice d = dice_for(7, 0);
    g_auto(matrix) points = random_matrix(COUNT, 50, &d);
    g_auto(matrix) places = tsne(points, NULL);
    for (int axis = 0; axis < 2; axis++) {
        int apart = 0;
        for (int i = 1; i < COUNT; i++)
            apart += fabsf(matrix_row(places, i)[axis] - matrix_row(places, i - 1)[axis]) > 1;
        assert_true(apart > COUNT / 2);
    }
}

static int load_blas(G_GNUC_UNUSED void **state) { return (int)blas_load(NULL); }

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(quick_logistic_is_the_logistic),
    cmocka_unit_test(a_batch_gives_what_each_sequence_gives_alone),
    cmocka_unit_test(slopes_match_finite_differences),
    cmocka_unit_test(no_length_overflows_a_tower),
    cmocka_unit_test(nadam_looks_ahead_and_refuses_what_is_not_finite),
    cmocka_unit_test(words_in_like_company_lie_close),
    cmocka_unit_test(word2vec_files_come_back_whole),
    cmocka_unit_test(transport_is_the_best_assignment_of_units),
    cmocka_unit_test(the_bound_of_a_wide_transport_is_close),
    cmocka_unit_test(procrustes_finds_a_rotation_again),
    cmocka_unit_test(a_map_keeps_clusters_apart),
    cmocka_unit_test(a_map_of_no_clusters_does_not_collapse),
};

int main(void) { return cmocka_run_group_tests(tests, load_blas, NULL); }
