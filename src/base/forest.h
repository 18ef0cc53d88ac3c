/* Union-find: each item names its parent, and a root names itself. */
#pragma once
#include "base/order.h"

/* Each item alone. g_free releases it. */
static inline uint32_t *forest_new(size_t count) { return indices_new(count); }

static inline uint32_t forest_root(uint32_t *parents, uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
}
