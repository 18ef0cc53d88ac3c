/* A model while it learns: in floats, with what the optimiser remembers. */
#pragma once
#include "compare/meaning/model.h"
#include "tools/train/corpus.h"

/* A number that is learned, and the sum of its squared gradients. */
typedef struct {
    float value, squares;
} parameter;

typedef struct {
    float values[ROW_WIDTH];
    float squares;      /* One for the whole row. */
    parameter strength; /* The log of its feature's weight in the sketch, less that of its kind. */
} network_row;

/* All that training changes. A checkpoint holds it as it is. */
typedef struct {
    parameter of_kind[KIND_SLOTS]; /* Logs of weights in the sketch: for all features of a kind, */
    parameter unknown[KIND_SLOTS]; /* and on top of that for those without a row. */
    network_row rows[];
} parameters;

typedef struct {
    uint32_t count;
    key_index index;
    parameters *learned;
} network;

static inline size_t parameter_bytes(const network *n) {
    return sizeof(parameters) + n->count * sizeof(network_row);
}

/* Picks the features that get a row, and starts each as a random one weighted by its rarity. */
network network_new(const corpus *c, uint64_t seed, const akin_options *options);
network network_from_model(const model *m);
/* The model borrows the network's keys. The caller frees its header and rows. */
model network_to_model(const network *n);
void network_clear(network *n);
