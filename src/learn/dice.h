/* Random numbers that a seed fixes on every machine. */
#pragma once
#include "base/label.h"

typedef struct {
    uint64_t state;
} dice;

static inline uint32_t dice_bits(dice *d) { return (uint32_t)mix(mix(0, d->state++), 0); }

static inline dice dice_for(uint64_t seed, uint64_t use) { return (dice){mix(mix(1, seed), use)}; }

static inline uint32_t dice_below(dice *d, size_t limit) {
    return (uint32_t)((uint64_t)dice_bits(d) * limit >> 32);
}

/* From 0 to just under 1. */
static inline float dice_share(dice *d) { return (float)(dice_bits(d) >> 8) * 0x1p-24F; }
