#include "base/pool.h"

enum { BLOCK_BYTES = 16 << 10 };

void *pool_take(pool *p, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (!p->next || size > (size_t)(p->end - p->next)) {
        p->next = g_malloc0(BLOCK_BYTES);
        p->end = p->next + BLOCK_BYTES;
        p->blocks = g_slist_prepend(p->blocks, p->next);
    }
    p->next += size;
    return p->next - size;
}

void pool_clear(pool *p) {
    g_slist_free_full(p->blocks, g_free);
    *p = (pool){0};
}
