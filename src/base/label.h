/* A label is a 32-bit stand-in for a piece of text. Up to three bytes are their own label, so
 * code can name an operator as a constant; longer text is hashed. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#define LABEL2(a, b) ((uint32_t)(a) | (uint32_t)(b) << 8)

static inline uint32_t label_of(const char *text, size_t length) {
    if (length > 3) return (uint32_t)XXH3_64bits(text, length) | 1U << 31;
    uint32_t label = 0;
    for (size_t i = 0; i < length; i++) label |= (uint32_t)(uint8_t)text[i] << 8 * i;
    return label;
}

/* Extends a hash by one value. Order matters. */
static inline uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash + value + 0x632be59bd9b4e019U) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}
