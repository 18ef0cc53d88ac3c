#include "base/radix.h"

static void sort_by_byte(uint64_t *restrict to, const uint64_t *from, size_t count,
                         unsigned shift) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
    for (size_t byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
}

void sort_by_top_bits(uint64_t *numbers, uint64_t *spare, size_t count, unsigned bits) {
    for (unsigned shift = 64 - bits; shift < 64; shift += 16) {
        sort_by_byte(spare, numbers, count, shift);
        sort_by_byte(numbers, spare, count, shift + 8);
    }
}
