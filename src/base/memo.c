#include "base/memo.h"

#include <pthread.h>

enum { ENTRY_BYTES = 100 }; /* Beside its own. */

struct memo {
    pthread_mutex_t lock;
    GHashTable *kept;
    size_t size, most;
};

static void release(void *bytes) { g_bytes_unref(bytes); }

memo *memo_new(size_t most) {
    memo *m = g_new(memo, 1);
    *m = (memo){PTHREAD_MUTEX_INITIALIZER, g_hash_table_new_full(NULL, NULL, NULL, release), 0,
                most};
    return m;
}

void memo_free(memo *m) {
    g_hash_table_unref(m->kept);
    pthread_mutex_destroy(&m->lock);
    g_free(m);
}

/* No bytes are shared between threads, as ThreadSanitizer cannot see GLib count their users. */
static GBytes *copy_of(GBytes *bytes) {
    return g_bytes_new(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

GBytes *memo_get(memo *m, const void *key, GBytes *(*make)(const void *key)) {
    pthread_mutex_lock(&m->lock);
    GBytes *value = g_hash_table_lookup(m->kept, key);
    if (value) value = copy_of(value);
    pthread_mutex_unlock(&m->lock);
    if (value) return value;

    value = make(key);
    pthread_mutex_lock(&m->lock);
    if (m->size > m->most) {
        g_hash_table_remove_all(m->kept);
        m->size = 0;
    }
    m->size += ENTRY_BYTES + g_bytes_get_size(value);
    g_hash_table_insert(m->kept, (void *)key, copy_of(value));
    pthread_mutex_unlock(&m->lock);
    return value;
}
