#include "compare/meaning/signature.h"

enum { BINS_A_WORD = 16, BINS = SIGNATURE_WORDS * BINS_A_WORD };
enum { FEWEST_BINS = 20 }; /* Programs with hardly any logic share little of it. */

logic_signature sign_logic(const bag *b) {
    feature least[BINS];
    memset(least, UINT8_MAX, sizeof least);
    for (const feature *f = b->features; f < b->features + b->count; f++) {
        feature *bin = &least[*f / 64 % BINS];
        if (kind_of(*f) < FEATURE_WORD) *bin = MIN(*bin, *f);
    }
    logic_signature made = {{0}};
    for (size_t i = 0; i < BINS; i++) {
        uint64_t bits = least[i] == UINT32_MAX ? 0 : 1 + least[i] / 64 / BINS % 15;
        made.words[i / BINS_A_WORD] |= bits << i % BINS_A_WORD * 4;
    }
    return made;
}

/* 1 for each bin that is not 0. */
static uint64_t mark_bins(uint64_t word) {
    return (word | word >> 1 | word >> 2 | word >> 3) & UINT64_MAX / 15;
}

static uint32_t sum_of_bins(uint64_t word) {
    return ((word & UINT64_MAX / 17) + (word >> 4 & UINT64_MAX / 17)) * (UINT64_MAX / 255) >> 56;
}

float shared_logic(const logic_signature *a, const logic_signature *b) {
    uint64_t used = 0, unequal = 0;
    for (size_t i = 0; i < SIGNATURE_WORDS; i++) {
        used += mark_bins(a->words[i] | b->words[i]);
        unequal += mark_bins(a->words[i] ^ b->words[i]);
    }
    return (float)sum_of_bins(used - unequal) / (float)MAX(sum_of_bins(used), FEWEST_BINS);
}
