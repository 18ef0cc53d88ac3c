#include "learn/contrast.h"

#include "base/parallel.h"

#include <glib.h>
#include <math.h>

enum { BLOCK_ROWS = 64 };

typedef struct {
    matrix slopes, vectors;
    float sharpness;
    matrix errors; /* What each row expects of each other, less what is true. */
    contrast_result *of_row;
} contest;

static matrix block_of(matrix m, size_t block) {
    int first = (int)block * BLOCK_ROWS;
    return matrix_rows(m, first, MIN(BLOCK_ROWS, m.rows - first));
}

static contrast_result soften(float *logits, int count, int self) {
    logits[self] = -INFINITY;
    float most = -INFINITY, sum = 0, partner = logits[self ^ 1];
    int as_near = 0;
    for (int i = 0; i < count; i++) {
        most = MAX(most, logits[i]);
        as_near += logits[i] >= partner;
    }
    for (int i = 0; i < count; i++) sum += logits[i] = expf(logits[i] - most);
    for (int i = 0; i < count; i++) logits[i] /= sum;
    logits[self ^ 1] -= 1;
    return (contrast_result){log((double)sum) + most - partner, as_near == 1};
}

static void guess_block(void *context, G_GNUC_UNUSED void *scratch, size_t block) {
    const contest *c = context;
    matrix errors = block_of(c->errors, block);
    multiply(errors, c->sharpness, block_of(c->vectors, block), c->vectors, true);
    for (int i = 0, row = (int)block * BLOCK_ROWS; i < errors.rows; i++, row++)
        c->of_row[row] = soften(matrix_row(errors, i), errors.columns, row);
}

/* A vector is both one that picks and one that is picked. */
static void slope_block(void *context, G_GNUC_UNUSED void *scratch, size_t block) {
    const contest *c = context;
    matrix own = block_of(c->errors, block), both = own;
    g_autofree float *sums = both.at = g_new(float, (size_t)own.rows *own.columns);
    for (int k = 0; k < own.columns; k++)
        for (int i = 0; i < own.rows; i++)
            sums[i * own.columns + k] =
                matrix_row(own, i)[k] + matrix_row(c->errors, k)[block * BLOCK_ROWS + i];
    multiply(block_of(c->slopes, block), c->sharpness, both, c->vectors, false);
}

contrast_result contrast(matrix slopes, matrix vectors, float sharpness,
                         const akin_options *options) {
    int n = vectors.rows;
    g_autofree float *errors = g_new(float, (size_t)n *n);
    g_autofree contrast_result *of_row = g_new0(contrast_result, n);
    contest c = {slopes, vectors, sharpness, {errors, n, n, n}, of_row};
    size_t blocks = (n + BLOCK_ROWS - 1) / BLOCK_ROWS;
    parallel_run(&(parallel_loop){NULL, blocks, &c, .each = guess_block}, options);
    if (slopes.at) parallel_run(&(parallel_loop){NULL, blocks, &c, .each = slope_block}, options);
    contrast_result mean = {0};
    for (int i = 0; i < n; i++) {
        mean.loss += of_row[i].loss / n;
        mean.accuracy += of_row[i].accuracy / n;
    }
    return mean;
}
