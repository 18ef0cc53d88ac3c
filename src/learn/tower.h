/* One tower of a Siamese network, over a group of items. */
#pragma once
#include "learn/dice.h"
#include "learn/siamese.h"

enum { GROUP_SIZE = 48, TOWER_LAYERS = 2, DIRECTIONS = 2 };

/* All zeros is an empty group. One that is used again keeps its memory. */
typedef struct {
    size_t count;
    uint32_t items[GROUP_SIZE]; /* Of one tower, the longest first. */
    uint32_t starts[GROUP_SIZE + 1];
    uint32_t peaks[GROUP_SIZE][CODE_WIDTH]; /* Where each output is greatest. */
    LIST(uint32_t) rows;
    LIST(float) numbers, output_slopes;
    matrix outputs[TOWER_LAYERS], scales[TOWER_LAYERS]; /* In `numbers`. */
    lstm_trace traces[TOWER_LAYERS][DIRECTIONS];
} tower_group;

void tower_group_clear(tower_group *g);

/* Of one tower's weights. */
size_t tower_size(const siamese *n);
void tower_start(float *weights, const siamese *n, dice *d);
/* Fills all but the last row as Glorot and Bengio do. */
void start_weights(matrix weights, dice *d);

/* Sets the rows of `codes` of the group's items. Of the batch, it reads all but the pairs. */
void tower_forward(matrix codes, tower_group *g, const siamese *n, float *weights,
                   const siamese_batch *b, bool learns);
/* Adds to `slopes`, after a forward pass that learns. */
void tower_backward(float *slopes, matrix code_slopes, tower_group *g, const siamese *n,
                    float *weights, const siamese_batch *b);
