#include "base/radix.h"

#include <string.h>

enum { WIDEST_DIGIT = 11, NARROW_DIGIT = 8, FEW = 4096 };

/* Deals by one digit, whose counts are in `starts`, and leaves there the counts of the next. */
static void deal(uint64_t *restrict to, const uint64_t *from, size_t count, size_t *starts,
                 unsigned shift, unsigned width) {
    size_t digits = (size_t)1 << width, mask = digits - 1, places[1 << WIDEST_DIGIT];
    for (size_t digit = 0, sum = 0; digit < digits; sum += starts[digit++]) places[digit] = sum;
    memset(starts, 0, digits * sizeof *starts);
    if (shift + width >= 64) {
        for (size_t i = 0; i < count; i++) to[places[from[i] >> shift]++] = from[i];
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t digit = from[i] >> shift;
        to[places[digit & mask]++] = from[i];
        starts[digit >> width & mask]++;
    }
}

void sort_by_top_bits(uint64_t *numbers, uint64_t *spare, size_t count, unsigned bits) {
    if (count < 2) return;
    unsigned widest = count < FEW ? NARROW_DIGIT : WIDEST_DIGIT;
    unsigned passes = (bits + widest - 1) / widest, width = (bits + passes - 1) / passes;
    size_t starts[1 << WIDEST_DIGIT], digits = (size_t)1 << width;
    memset(starts, 0, digits * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[numbers[i] >> (64 - bits) & (digits - 1)]++;
    uint64_t *from = numbers, *to = spare;
    for (unsigned shift = 64 - bits; shift < 64; shift += width) {
        deal(to, from, count, starts, shift, width);
        to = from;
        from = to == numbers ? spare : numbers;
    }
    if (from != numbers) memcpy(numbers, from, count * sizeof *numbers);
}
