/* Small objects that die together. All zeros is an empty pool. */
#pragma once
#include <glib.h>

typedef struct {
    GSList *blocks;
    char *next, *end;
} pool;

/* Zeroed memory for an object of at most a kilobyte. */
void *pool_take(pool *p, size_t size);
void pool_clear(pool *p);
