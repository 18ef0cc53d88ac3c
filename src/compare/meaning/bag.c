#include "compare/meaning/bag.h"

bag *bag_from(sightings *list) {
    typedef struct {
        uint32_t place, times; /* `times` is 0 in an empty slot. */
    } slot;
    size_t mask = ((size_t)2 << g_bit_storage(list->count)) - 1;
    g_autofree slot *slots = g_new0(slot, mask + 1);
    bag *made = g_malloc(sizeof(bag) + list->count * sizeof(feature));
    made->count = 0;
    for (size_t i = 0; i < list->count; i++) {
        feature key = list->at[i].key;
        size_t s = key >> 6 & mask;
        while (slots[s].times && feature_key(made->features[slots[s].place]) != key)
            s = (s + 1) & mask;
        if (!slots[s].times) slots[s].place = made->count++;
        uint32_t times = ++slots[s].times;
        made->features[slots[s].place] = key | ((times > 1) + (times > 2) + (times > 4));
    }
    g_clear_pointer(&list->at, g_free);
    return g_realloc(made, sizeof(bag) + made->count * sizeof(feature));
}
