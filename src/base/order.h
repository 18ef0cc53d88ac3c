/* Rising orders, for qsort and bsearch. */
#pragma once
#include <stdint.h>
#include <string.h>

/* -1, 0 or 1. Swap the two for a falling order, and break ties with `ORDER(...) ?: ORDER(...)`. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Of uint32_t. */
static inline int by_value(const void *a, const void *b) {
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

static inline int by_value64(const void *a, const void *b) {
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Of pointers to strings, by their bytes. */
static inline int by_string(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}
