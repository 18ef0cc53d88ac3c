/* From a bag of features to a vector. */
#pragma once
#include "compare/meaning/model.h"

/* The two parts of the result each have length 1, or else 0. */
void embed(float out[VECTOR_WIDTH], const model *m, const bag *b);

/* How much a feature says by itself. */
float weight_in_sketch(const model *m, feature key);

/* Scales a vector to length 1, unless it is 0, and returns the length that it had. */
float make_unit(float *vector, size_t width);

/* Where a feature stands in one block of a sketch, and with which sign. */
typedef struct {
    size_t at;
    float sign;
} sketch_place;

static inline sketch_place place_in_sketch(feature key, size_t block) {
    uint64_t bits = mix(key, 0) >> (16 + 16 * block);
    return (sketch_place){block * SKETCH_BLOCK + bits % SKETCH_BLOCK, bits >> 8 & 1 ? 1.F : -1.F};
}

static inline void add_to_sketch(float *sketch, feature key, float weight) {
    for (size_t block = 0; block < SKETCH_WIDTH / SKETCH_BLOCK; block++) {
        sketch_place place = place_in_sketch(key, block);
        sketch[place.at] += place.sign * weight;
    }
}
