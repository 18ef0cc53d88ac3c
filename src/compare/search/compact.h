/* The model's vectors in little room. A fixed rotation spreads each evenly over its numbers, so
 * that four bits of each give a cosine to about 0.003, and one bit of each to about 0.04. */
#pragma once
#include "compare/meaning/model.h"

enum { SIGN_WORDS = VECTOR_WIDTH / 64, NIBBLE_BYTES = VECTOR_WIDTH / 2 };

/* Rotates it, and gives it length 1. */
void spread(float vector[VECTOR_WIDTH]);

/* These take vectors that are spread. */
void take_signs(uint64_t out[SIGN_WORDS], const float vector[VECTOR_WIDTH]);
void take_nibbles(uint8_t out[NIBBLE_BYTES], const float vector[VECTOR_WIDTH]);

/* A vector that is ready to be compared with many. */
typedef struct {
    uint64_t signs[SIGN_WORDS], large[SIGN_WORDS]; /* Only its large numbers' signs count. */
    float large_count, sign_scale;
    int16_t numbers[VECTOR_WIDTH];
} probe;

void probe_init(probe *p, const float vector[VECTOR_WIDTH]);
float rough_cosine(const probe *p, const uint64_t signs[SIGN_WORDS]);
float fine_cosine(const probe *p, const uint8_t nibbles[NIBBLE_BYTES]);
