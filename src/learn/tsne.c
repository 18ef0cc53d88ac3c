#include "learn/tsne.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "learn/dice.h"
#include "learn/lanes.h"

#include <math.h>

enum { PERPLEXITY = 30, HALVINGS = 24, STEPS = 600, EARLY_STEPS = 200, EXAGGERATION = 12 };
enum { X, Y, PULL_X, PULL_Y, PUSH_X, PUSH_Y, NEARNESS, SPEED_X, SPEED_Y, PRESENT, QUANTITIES };

/* Turns a row of cosines into chances of being the point's neighbour. */
static void find_neighbours(void *context, G_GNUC_UNUSED void *scratch, size_t i) {
    matrix m = *(matrix *)context;
    float *row = matrix_row(m, i), nearest = -1;
    row[i] = -INFINITY;
    for (int k = 0; k < m.rows; k++) nearest = MAX(nearest, row[k]);
    float wanted = logf(CLAMP((float)m.rows / 4, 1, PERPLEXITY)), low = -4, high = 16;
    float sharpness = 0, sum = 1;
    for (int round = 0; round < HALVINGS; round++) {
        float middle = (low + high) / 2, mean = 0;
        sharpness = expf(middle);
        sum = 0;
        for (int k = 0; k < m.rows; k++) {
            float gap = MIN(sharpness * (nearest - row[k]), 60), chance = expf(-gap);
            sum += chance;
            mean += chance * gap;
        }
        *(logf(sum) + mean / sum > wanted ? &low : &high) = middle;
    }
    for (int k = 0; k < m.rows; k++) row[k] = expf(-MIN(sharpness * (nearest - row[k]), 40)) / sum;
}

/* `of` has a row for each quantity, and a column for each point. */
VECTORISED static void find_forces(matrix of, const float *chances, int i) {
    const float *x = matrix_row(of, X), *y = matrix_row(of, Y), *present = matrix_row(of, PRESENT);
    float sums[QUANTITIES][LANES] = {{0}};
    for (int at = 0; at < of.columns; at += LANES) {
        EACH_LANE(k) {
            float dx = x[at + k] - x[i], dy = y[at + k] - y[i];
            float near = present[at + k] / (1 + dx * dx + dy * dy), pull = chances[at + k] * near;
            sums[PULL_X][k] += pull * dx;
            sums[PULL_Y][k] += pull * dy;
            sums[PUSH_X][k] += near * near * dx;
            sums[PUSH_Y][k] += near * near * dy;
            sums[NEARNESS][k] += near;
        }
    }
    for (int q = PULL_X; q <= NEARNESS; q++) matrix_row(of, q)[i] = sum_of_lanes(sums[q]);
}

static void move_points(matrix of, matrix chances, bool is_early) {
    int count = chances.rows;
    float nearness = FLT_MIN, rate = 4 * MAX((float)count / EXAGGERATION, 1);
    for (int i = 0; i < count; i++) {
        find_forces(of, matrix_row(chances, i), i);
        nearness += matrix_row(of, NEARNESS)[i] - 1;
    }
    if (is_early) rate /= 4;
    for (int axis = X; axis <= Y; axis++) {
        float *speed = matrix_row(of, SPEED_X + axis);
        for (int i = 0; i < count; i++) {
            float force = matrix_row(of, PULL_X + axis)[i] * (is_early ? EXAGGERATION : 1) -
                          matrix_row(of, PUSH_X + axis)[i] / nearness;
            speed[i] = speed[i] * (is_early ? 0.5F : 0.8F) + rate * force;
            matrix_row(of, axis)[i] += speed[i];
        }
    }
}

/* No force parts points that coincide. They do at the start, and the early pull merges them again
 * if they form no clear clusters. */
static void shake(matrix of, int count, dice *d) {
    for (int i = 0; i < count; i++)
        for (int axis = X; axis <= Y; axis++)
            matrix_row(of, axis)[i] += (dice_share(d) - 0.5F) / 100;
}

matrix tsne(matrix points, const akin_options *options) {
    int count = points.rows;
    g_auto(matrix) unit = matrix_gather(points, NULL, count);
    make_rows_unit(unit);
    g_auto(matrix) chances = matrix_new(count, whole_lanes(count));
    multiply(matrix_columns(chances, 0, count), 1, unit, unit, true);
    parallel_run(&(parallel_loop){"mapping", count, &chances, .each = find_neighbours}, options);
    g_auto(matrix) of = matrix_new(QUANTITIES, chances.columns);
    dice d = dice_for(0, 0);
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < i; k++)
            matrix_row(chances, i)[k] = matrix_row(chances, k)[i] =
                (matrix_row(chances, i)[k] + matrix_row(chances, k)[i]) / (2.F * (float)count);
        matrix_row(of, PRESENT)[i] = 1;
    }
    for (int step = 0; step < STEPS; step++) {
        if (step == 0 || step == EARLY_STEPS) shake(of, count, &d);
        move_points(of, chances, step < EARLY_STEPS);
    }
    matrix places = matrix_new(count, 2);
    for (int i = 0; i < 2 * count; i++) places.at[i] = matrix_row(of, i % 2)[i / 2];
    return places;
}
