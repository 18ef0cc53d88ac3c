/* For loops that the compiler turns into one vector operation each. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 16 };

#define INLINE static inline __attribute__((always_inline))

/* Unrolling would hide the loop from the vectoriser. */
#define EACH_LANE(k) _Pragma("GCC unroll 1") for (size_t k = 0; (k) < LANES; (k)++)

INLINE size_t whole_lanes(size_t count) { return (count + LANES - 1) / LANES * LANES; }

INLINE int32_t least_of(const int32_t *values, size_t count) {
    int32_t least = INT32_MAX;
    for (size_t k = 0; k < count; k++) least = values[k] < least ? values[k] : least;
    return least;
}

/* Adds in an order that is the same for every width of vector. */
INLINE float sum_of_lanes(const float lanes[LANES]) {
    float half[LANES / 2], quarter[LANES / 4];
    for (size_t k = 0; k < LANES / 2; k++) half[k] = lanes[k] + lanes[k + LANES / 2];
    for (size_t k = 0; k < LANES / 4; k++) quarter[k] = half[k] + half[k + LANES / 4];
    return (quarter[0] + quarter[2]) + (quarter[1] + quarter[3]);
}

/* The logistic function to six digits, with no call and no branch. */
INLINE float quick_logistic(float x) {
    const float rounder = 0x1.8p23F; /* Adding it leaves a whole number in the low bits. */
    float power = x * -1.44269504F;
    power = power < 40 ? power : 40;
    power = power > -40 ? power : -40;
    float shifted = power + rounder, rest = power - (shifted - rounder);
    float of_rest =
        1 + rest * (0.69314718F +
                    rest * (0.24022265F +
                            rest * (0.05550327F + rest * (0.00967127F + rest * 0.00134004F))));
    uint32_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    bits = (bits + 127) << 23;
    float of_whole;
    memcpy(&of_whole, &bits, sizeof bits);
    return 1 / (1 + of_whole * of_rest);
}
