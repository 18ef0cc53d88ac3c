/* Union-find: each item names its parent, and a root names itself. */
#pragma once
#include <glib.h>
#include <stdint.h>

/* Each item alone. g_free releases it. */
static inline uint32_t *forest_new(size_t count) {
    uint32_t *parents = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) parents[i] = i;
    return parents;
}

static inline uint32_t forest_root(uint32_t *parents, uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
}
