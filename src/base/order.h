/* Sorting, and searching what is sorted. */
#pragma once
#include <glib.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* -1, 0 or 1. Swap the two for a falling order, and break ties with `ORDER(...) ?: ORDER(...)`. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* For a LIST, which may be empty. */
#define list_sort(list, order)                                                                     \
    ((list)->count ? qsort((list)->at, (list)->count, sizeof *(list)->at, (order)) : (void)0)

/* The first `i` from `low` and below `high` for which the condition holds, or else `high`. It must
 * hold for every later one too. */
#define FIRST_WHERE(i, low, high, condition)                                                       \
    ({                                                                                             \
        size_t first_ = (low);                                                                     \
        for (size_t end_ = (high); first_ < end_;) {                                               \
            size_t i = first_ + (end_ - first_) / 2; /* NOLINT(bugprone-macro-parentheses) */      \
            if (condition)                                                                         \
                end_ = (i);                                                                        \
            else                                                                                   \
                first_ = (i) + 1;                                                                  \
        }                                                                                          \
        first_;                                                                                    \
    })

/* 0, 1, 2 and so on. g_free releases them. */
static inline uint32_t *indices_new(size_t count) {
    uint32_t *indices = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) indices[i] = i;
    return indices;
}

/* Rising orders, for qsort and bsearch. Of uint32_t: */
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
