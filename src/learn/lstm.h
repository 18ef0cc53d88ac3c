/* One direction of a layer of LSTM cells, over a batch of sequences with no padding. Its activation
 * is a ReLU that is capped, so that no length of sequence can overflow it. Needs blas_load. */
#pragma once
#include "base/list.h"
#include "learn/blas.h"

enum { CELLS = 50, GATES = 4 * CELLS };

/* The weights have a row for each cell's last output, one for each input and one for the bias, and
 * columns for the input, forget and output gates and the candidate, in that order. */
static inline size_t lstm_rows(size_t inputs) { return CELLS + inputs + 1; }

typedef struct {
    matrix weights;
    bool is_reversed;
    size_t count;           /* Of sequences, of which none is longer than the one before. */
    const uint32_t *starts; /* Each one's first position, and the last one's end. */
    matrix inputs;
    const uint32_t *input_at; /* Each position's row of `inputs`; NULL if that is the position. */
    matrix scales;            /* A row for each sequence multiplies its inputs: dropout. */
} lstm;

/* What a forward pass leaves for the backward one. All zeros is empty; g_free(t.at) releases it. */
typedef LIST(float) lstm_trace;

/* `outputs` gets CELLS columns for each position. `trace` is NULL if no backward pass follows. */
void lstm_forward(matrix outputs, lstm_trace *trace, const lstm *layer);

/* From the loss's slopes along the outputs, adds to those along the weights, and along the inputs
 * unless their `at` is NULL. */
void lstm_backward(matrix weight_slopes, matrix input_slopes, matrix output_slopes,
                   const lstm_trace *trace, const lstm *layer);
