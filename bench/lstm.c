/* The speed of the network's arithmetic against that of BLAS on large matrices, on one thread and
 * in CPU time. Everything but the matrix products counts against the network. */
#include "learn/tower.h"

#include <time.h>

enum { SIDE = 1024, ROUNDS = 7, ITEMS = 64, WORDS = 5000, WIDTH = 100, LONGEST = 1500 };

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

static matrix random_matrix(size_t rows, size_t columns, dice *d) {
    matrix m = matrix_new(rows, columns);
    for (size_t i = 0; i < rows * columns; i++) m.at[i] = dice_share(d) - 0.5F;
    return m;
}

/* Some builds of OpenBLAS are wrong on some processors. Small shapes have kernels of their own. */
static bool multiplies_rightly(matrix a, matrix b, int rows, int columns, int depth) {
    g_auto(matrix) plain = matrix_new(rows, columns);
    g_auto(matrix) turned = matrix_new(rows, columns);
    g_auto(matrix) crossed = matrix_new(rows, columns);
    matrix left = {a.at, rows, depth, a.stride}, right = {b.at, depth, columns, b.stride};
    multiply(plain, 1, left, right, false);
    multiply(turned, 1, left, (matrix){b.at, columns, depth, b.stride}, true);
    add_crossed(crossed, (matrix){a.at, depth, rows, a.stride}, right);
    for (int i = 0; i < rows * columns; i++) {
        double errors[] = {plain.at[i], turned.at[i], crossed.at[i]};
        for (int k = 0, row = i / columns, column = i % columns; k < depth; k++) {
            errors[0] -= matrix_row(a, row)[k] * matrix_row(b, k)[column];
            errors[1] -= matrix_row(a, row)[k] * matrix_row(b, column)[k];
            errors[2] -= matrix_row(a, k)[row] * matrix_row(b, k)[column];
        }
        if (!(fabs(errors[0]) + fabs(errors[1]) + fabs(errors[2]) < 1e-3)) return false;
    }
    return true;
}

static bool is_right(matrix a, matrix b) {
    static const int SIZES[] = {1, 50, 64, 100, 151, 160, 200};
    bool right = multiplies_rightly(a, b, 151, GATES, 163);
    for (int rows = 1; rows <= GROUP_SIZE; rows++)
        for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++)
            right &= multiplies_rightly(a, b, rows, SIZES[i], GATES) &&
                     multiplies_rightly(a, b, rows, GATES, SIZES[i]);
    return right;
}

int main(void) {
    akin_error err;
    if (blas_load(&err)) return fprintf(stderr, "%s\n", err.message), 2;
    dice d = dice_for(0, 0);
    g_auto(matrix) a = random_matrix(SIDE, SIDE, &d);
    g_auto(matrix) b = random_matrix(SIDE, SIDE, &d);
    g_auto(matrix) product = matrix_new(SIDE, SIDE);
    if (!is_right(a, b)) return fputs("BLAS gives wrong products\n", stderr), 1;

    /* Lengths as in a batch of contest programs: most are short. */
    g_auto(matrix) words = random_matrix(WORDS, WIDTH, &d);
    make_rows_unit(words);
    uint32_t rows[LONGEST + ITEMS];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) rows[i] = dice_below(&d, WORDS);
    siamese_item items[ITEMS];
    siamese_pair pairs[ITEMS];
    double tokens = 0;
    for (uint32_t i = 0; i < ITEMS; i++) {
        items[i] = (siamese_item){0, 40 + (uint32_t)(300 * log((double)ITEMS / (i + 1))), rows + i};
        pairs[i] = (siamese_pair){i, (i + 1) % ITEMS, i % 3 == 0, 1.F / ITEMS};
        tokens += items[i].length;
    }
    siamese n = {true, 1, WIDTH, NULL};
    siamese_start(&n, 0);
    g_autofree float *slopes = g_new(float, siamese_size(&n));
    siamese_desk *desk = siamese_desk_new();
    akin_options one = {.jobs = 1};
    double best[] = {INFINITY, INFINITY, INFINITY};
    for (int turn = 0; turn < 3 * ROUNDS; turn++) {
        double start = now();
        if (turn % 3 == 0) multiply(product, 1, a, b, false);
        if (turn % 3 == 1) g_free(siamese_encode(&n, words, items, ITEMS, &one).at);
        if (turn % 3 == 2)
            siamese_slopes(slopes, &n,
                           &(siamese_batch){words, items, ITEMS, pairs, ITEMS, 0.25F, 0}, desk,
                           &one);
        best[turn % 3] = fmin(best[turn % 3], now() - start);
    }
    siamese_desk_free(desk);
    g_free(n.weights);

    /* A step back has two products for each one forward, but the word vectors get no slopes. */
    double forward = 2.0 * (double)tower_size(&n) * tokens,
           peak = 2.0 * SIDE * SIDE * SIDE / best[0];
    double work[] = {forward, 3 * forward - 2.0 * DIRECTIONS * WIDTH * GATES * tokens};
    printf("BLAS's peak: %.0f GFLOP/s\n", peak / 1e9);
    for (int i = 0; i < 2; i++)
        printf("%s: %.0f GFLOP/s, %.2f of the peak, %.0f tokens a second\n",
               i ? "Learning" : "Encoding", work[i] / best[i + 1] / 1e9,
               work[i] / best[i + 1] / peak, tokens / best[i + 1]);
    return 0;
}
