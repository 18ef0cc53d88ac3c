#include "base/holders.h"

void holders_add(holder_count *h, uint32_t holder, const uint32_t *hashes, size_t count) {
    numbering_reserve(&h->hashes, count);
    list_reserve(&h->held, h->held.count + count);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = numbering_take(&h->hashes, hashes + i, hashes + count);
        holding *one = &h->held.at[number];
        if (number == h->held.count) h->held.at[h->held.count++] = (holding){1, holder};
        *one = (holding){one->count + (one->last_holder != holder), holder};
    }
}

uint32_t holders_with(const holder_count *h, uint32_t hash) {
    const numbered *found = h->held.count ? numbering_find(&h->hashes, hash) : NULL;
    return found && found->hash ? h->held.at[found->number].count : 0;
}

void holders_clear(holder_count *h) {
    g_free(h->hashes.slots);
    g_free(h->held.at);
}
