#include "learn/tower.h"

#include "base/vector.h"
#include "learn/dense.h"

#include <string.h>

/* Scales an input of length 1 to numbers of about this size. */
static const float INPUT_SIZE = 0.7F;

static size_t inputs_of(const siamese *n, int layer) { return layer ? CODE_WIDTH : n->input_width; }

/* One of a tower's matrices. They lie in the order of the layers, then of the directions. */
static matrix part_of(float *tower, const siamese *n, int layer, int direction) {
    int columns = n->is_recurrent ? GATES : CODE_WIDTH, ways = n->is_recurrent ? DIRECTIONS : 1;
    int first = (int)(n->is_recurrent ? lstm_rows(n->input_width) : n->input_width + 1);
    int rows = first + (int)inputs_of(n, layer) - (int)n->input_width;
    return (matrix){tower + (layer * ways * first + direction * rows) * columns, rows, columns,
                    columns};
}

size_t tower_size(const siamese *n) {
    return n->is_recurrent
               ? (lstm_rows(n->input_width) + lstm_rows(CODE_WIDTH)) * DIRECTIONS * GATES
               : ((size_t)n->input_width + CODE_WIDTH + 2) * CODE_WIDTH;
}

void start_weights(matrix w, dice *d) {
    float reach = sqrtf(6.F / (float)(w.rows + w.columns));
    for (int i = 0; i < (w.rows - 1) * w.columns; i++) w.at[i] = (2 * dice_share(d) - 1) * reach;
}

void tower_start(float *weights, const siamese *n, dice *d) {
    for (int layer = 0; layer < TOWER_LAYERS; layer++)
        for (int way = 0; way < (n->is_recurrent ? DIRECTIONS : 1); way++)
            start_weights(part_of(weights, n, layer, way), d);
}

void tower_group_clear(tower_group *g) {
    g_free(g->rows.at);
    g_free(g->numbers.at);
    g_free(g->output_slopes.at);
    for (int layer = 0; layer < TOWER_LAYERS; layer++)
        for (int way = 0; way < DIRECTIONS; way++) g_free(g->traces[layer][way].at);
}

static void lay_out(tower_group *g, const siamese *n, const siamese_batch *b) {
    for (size_t i = 0; i < g->count; i++) {
        const siamese_item *item = &b->items[g->items[i]];
        g->starts[i + 1] = g->starts[i] + item->length;
        list_reserve(&g->rows, g->starts[i + 1]);
        memcpy(g->rows.at + g->starts[i], item->rows, item->length * sizeof *item->rows);
    }
    int positions = (int)g->starts[g->count];
    list_reserve(&g->numbers, (size_t)TOWER_LAYERS * positions * CODE_WIDTH +
                                  g->count * (n->input_width + CODE_WIDTH));
    float *next = g->numbers.at;
    for (int layer = 0; layer < TOWER_LAYERS; layer++) {
        int width = (int)inputs_of(n, layer);
        g->outputs[layer] = (matrix){next, positions, CODE_WIDTH, CODE_WIDTH};
        g->scales[layer] =
            (matrix){next += (size_t)positions * CODE_WIDTH, (int)g->count, width, width};
        next += g->count * width;
    }
}

static void draw_dropout(tower_group *g, const siamese_batch *b) {
    for (int layer = 0; layer < TOWER_LAYERS; layer++) {
        matrix m = g->scales[layer];
        float kept = (layer ? 1 : INPUT_SIZE * sqrtf((float)m.columns)) / (1 - b->dropout);
        dice d = dice_for(b->seed, g->items[0] * TOWER_LAYERS + layer);
        for (int i = 0; i < m.rows * m.columns; i++)
            m.at[i] = dice_share(&d) < b->dropout ? 0 : kept;
    }
}

static lstm layer_of(const tower_group *g, const siamese *n, float *weights, const siamese_batch *b,
                     int layer, int way) {
    return (lstm){part_of(weights, n, layer, way),
                  way,
                  g->count,
                  g->starts,
                  layer ? g->outputs[0] : b->inputs,
                  layer ? NULL : g->rows.at,
                  g->scales[layer]};
}

VECTORISED static void find_peaks(float *restrict code, uint32_t *restrict peaks, matrix outputs,
                                  uint32_t start, uint32_t end) {
    memcpy(code, matrix_row(outputs, start), CODE_WIDTH * sizeof *code);
    for (int k = 0; k < CODE_WIDTH; k++) peaks[k] = start;
    for (uint32_t at = start + 1; at < end; at++) {
        const float *row = matrix_row(outputs, at);
        for (int k = 0; k < CODE_WIDTH; k++) {
            uint32_t is_peak = -(uint32_t)(row[k] > code[k]);
            peaks[k] = (at & is_peak) | (peaks[k] & ~is_peak);
            code[k] = MAX(row[k], code[k]);
        }
    }
}

/* A dense tower has no dropout, and keeps its inputs where the scales would be. */
static matrix dense_inputs(const tower_group *g, int layer) {
    return layer ? g->outputs[0] : g->scales[0];
}

void tower_forward(matrix codes, tower_group *g, const siamese *n, float *weights,
                   const siamese_batch *b, bool learns) {
    lay_out(g, n, b);
    if (n->is_recurrent) draw_dropout(g, b);
    for (size_t i = 0; !n->is_recurrent && i < g->count; i++)
        memcpy(matrix_row(dense_inputs(g, 0), i), matrix_row(b->inputs, g->rows.at[i]),
               n->input_width * sizeof(float));
    for (int layer = 0; layer < TOWER_LAYERS; layer++) {
        if (!n->is_recurrent)
            dense_forward(g->outputs[layer], dense_inputs(g, layer), part_of(weights, n, layer, 0),
                          true);
        for (int way = 0; n->is_recurrent && way < DIRECTIONS; way++) {
            lstm l = layer_of(g, n, weights, b, layer, way);
            lstm_forward(matrix_columns(g->outputs[layer], way * CELLS, CELLS),
                         learns ? &g->traces[layer][way] : NULL, &l);
        }
    }
    for (size_t i = 0; i < g->count; i++)
        find_peaks(matrix_row(codes, g->items[i]), g->peaks[i], g->outputs[TOWER_LAYERS - 1],
                   g->starts[i], g->starts[i + 1]);
}

void tower_backward(float *slopes, matrix code_slopes, tower_group *g, const siamese *n,
                    float *weights, const siamese_batch *b) {
    size_t size = (size_t)g->outputs[0].rows * CODE_WIDTH;
    list_reserve(&g->output_slopes, TOWER_LAYERS * size);
    memset(g->output_slopes.at, 0, TOWER_LAYERS * size * sizeof(float));
    matrix above = g->outputs[0];
    above.at = g->output_slopes.at;
    for (size_t i = 0; i < g->count; i++)
        for (int k = 0; k < CODE_WIDTH; k++)
            matrix_row(above, g->peaks[i][k])[k] = matrix_row(code_slopes, g->items[i])[k];
    for (int layer = TOWER_LAYERS; layer--;) {
        matrix below = above;
        below.at = layer ? above.at + size : NULL;
        if (!n->is_recurrent) {
            unrectify(above, g->outputs[layer]);
            dense_backward(part_of(slopes, n, layer, 0), below, above, dense_inputs(g, layer),
                           part_of(weights, n, layer, 0));
        }
        for (int way = 0; n->is_recurrent && way < DIRECTIONS; way++) {
            lstm l = layer_of(g, n, weights, b, layer, way);
            lstm_backward(part_of(slopes, n, layer, way), below,
                          matrix_columns(above, way * CELLS, CELLS), &g->traces[layer][way], &l);
        }
        above = below;
    }
}
