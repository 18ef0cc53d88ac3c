#pragma once
#include <stdint.h>

/* Rising order of uint32_t, for qsort and bsearch. */
static inline int by_value(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}
