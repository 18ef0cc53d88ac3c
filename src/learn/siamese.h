/* A Siamese network: a tower turns an item into a code, and the head turns two codes into the log
 * odds that they are a pair. Needs blas_load. */
#pragma once
#include "learn/lstm.h"

#include <math.h>

enum { CODE_WIDTH = 2 * CELLS };

typedef struct {
    /* A tower is two bidirectional LSTM layers and each output's maximum, or two dense layers. */
    bool is_recurrent;
    uint32_t towers, input_width;
    float *weights; /* The head's, then each tower's. */
} siamese;

/* A sequence of rows of a table of inputs. A recurrent tower wants rows of length 1 or 0, and a
 * dense one a single row. */
typedef struct {
    uint32_t tower, length; /* The length is never 0. */
    const uint32_t *rows;
} siamese_item;

typedef struct {
    uint32_t a, b; /* Items. */
    bool is_true;
    float weight;
} siamese_pair;

size_t siamese_size(const siamese *n);
/* Gives it random weights, which the caller frees. */
void siamese_start(siamese *n, uint64_t seed);

/* A code for each item. */
matrix siamese_encode(const siamese *n, matrix inputs, const siamese_item *items, size_t count,
                      const akin_options *options);
/* The log odds of each pair, on the calling thread. They are the same for its sides swapped. */
void siamese_judge(float *odds, const siamese *n, matrix codes, const siamese_pair *pairs,
                   size_t count);

static inline float cross_entropy(float odds, bool is_true) {
    float wrong = is_true ? -odds : odds;
    return MAX(0, wrong) + log1pf(expf(-fabsf(wrong)));
}

typedef struct {
    matrix inputs;
    const siamese_item *items;
    size_t item_count;
    const siamese_pair *pairs;
    size_t pair_count;
    float dropout; /* The share of each LSTM layer's inputs that an item goes without. */
    uint64_t seed;
} siamese_batch;

/* Memory that one batch after another uses. */
typedef struct siamese_desk siamese_desk;
siamese_desk *siamese_desk_new(void);
void siamese_desk_free(siamese_desk *desk);

/* Returns the pairs' weighted sum of cross-entropy, and sets its slope along each weight. Each item
 * is encoded once, whatever the number of its pairs. */
double siamese_slopes(float *slopes, const siamese *n, const siamese_batch *batch,
                      siamese_desk *desk, const akin_options *options);
