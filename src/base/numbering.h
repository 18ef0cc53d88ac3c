/* Numbers hashes in the order that they are first seen. No hash may be 0. All zeros is an empty
 * numbering; g_free(n.slots) releases it. */
#pragma once
#include <glib.h>
#include <stdint.h>

typedef struct {
    uint32_t hash, number; /* The hash is 0 in an empty slot. */
} numbered;

typedef struct {
    numbered *slots;
    size_t mask;
    uint32_t count;
} numbering;

/* The hash's slot, which is empty if it has no number. */
static inline numbered *numbering_find(const numbering *n, uint32_t hash) {
    size_t i = hash >> 1 & n->mask;
    while (n->slots[i].hash && n->slots[i].hash != hash) i = (i + 1) & n->mask;
    return &n->slots[i];
}

/* Makes room for `more` new hashes. */
static inline void numbering_reserve(numbering *n, size_t more) {
    size_t wanted = n->count + more;
    if (n->slots && 3 * wanted < 2 * n->mask) return;
    numbering old = *n;
    n->mask = ((size_t)2 << g_bit_storage(wanted)) - 1;
    n->slots = g_new0(numbered, n->mask + 1);
    for (size_t i = 0; old.slots && i <= old.mask; i++)
        if (old.slots[i].hash) *numbering_find(n, old.slots[i].hash) = old.slots[i];
    g_free(old.slots);
}

/* The number of `*hash`, for which there must be room. The hashes up to `end` come next. */
static inline uint32_t numbering_take(numbering *n, const uint32_t *hash, const uint32_t *end) {
    enum { LOOK_AHEAD = 16 };
    if (end - hash > LOOK_AHEAD) __builtin_prefetch(&n->slots[hash[LOOK_AHEAD] >> 1 & n->mask]);
    numbered *slot = numbering_find(n, *hash);
    if (!slot->hash) *slot = (numbered){*hash, n->count++};
    return slot->number;
}
