/* Sixteen bytes at once. A short run is then found without a loop, whose end would be mispredicted.
 * The usual operators work on each byte, and a comparison gives all ones where it holds. */
#pragma once
#include <glib.h>
#include <stdint.h>
#include <string.h>

enum { BYTES_WIDTH = 16 };

typedef uint8_t bytes __attribute__((vector_size(BYTES_WIDTH)));
typedef char byte_flags __attribute__((vector_size(BYTES_WIDTH)));
typedef uint64_t byte_halves __attribute__((vector_size(BYTES_WIDTH)));

static inline bytes bytes_at(const void *at) {
    bytes loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded;
}

/* Bit i is set if a comparison held for byte i. */
#define bits_where(comparison) bits_of((byte_flags)(comparison))

static inline uint32_t bits_of(byte_flags flags) {
#ifdef __SSE2__
    return __builtin_ia32_pmovmskb128(flags);
#else
    byte_halves tops = (byte_halves)flags & 0x8080808080808080U;
    return GUINT64_FROM_LE(tops[0]) * 0x2040810204081U >> 56 |
           GUINT64_FROM_LE(tops[1]) * 0x2040810204081U >> 56 << 8;
#endif
}

/* How many bits are clear below the lowest set one; above the highest of the sixteen. */
static inline uint32_t bits_before(uint32_t bits) {
    return __builtin_ctz(bits | 1U << BYTES_WIDTH);
}
static inline uint32_t bits_after(uint32_t bits) {
    return __builtin_clz(bits << BYTES_WIDTH | 1U << (BYTES_WIDTH - 1));
}
