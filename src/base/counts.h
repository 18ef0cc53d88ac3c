/* A GHashTable whose values are counts. */
#pragma once
#include <glib.h>

static inline size_t count_of(GHashTable *counts, const void *key) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key));
}

/* Returns the new count. A table that owns its keys takes `key`. */
static inline size_t count_one(GHashTable *counts, const void *key) {
    size_t count = count_of(counts, key) + 1;
    g_hash_table_insert(counts, (void *)key, GSIZE_TO_POINTER(count));
    return count;
}
