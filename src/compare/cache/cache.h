/* Keeps values from run to run, by a hash of what they were made from. Nothing here can fail: a
 * value that cannot be read is not found, and one that cannot be written is made again next time.
 * Any number of processes may share a folder. docs/reference.md describes it. */
#pragma once
#include "base/label.h"

#include <glib.h>

typedef struct cache cache;
typedef XXH128_hash_t cache_key;

typedef struct {
    const void *bytes; /* Aligned to 8, and lent until the cache is closed. NULL if not found. */
    size_t length;
} cache_value;

typedef struct {
    size_t bytes, packs; /* The oldest packs go when the folder has more. */
    size_t entries;      /* Only the latest packs that have so many in all are read. */
} cache_limits;

#define CACHE_LIMITS ((cache_limits){(size_t)1 << 30, 256, SIZE_MAX})

/* The memory that it needs for each entry that it may read, and for each that is found or added. */
enum { CACHE_ENTRY_BYTES = 64 };

/* Sees only what this build of akin saved with the same `settings`. With a `folder` of NULL, it
 * keeps nothing. */
cache *cache_open(const char *folder, uint64_t settings, cache_limits limits);
/* Makes what was added last, and brings the folder within its limits. */
void cache_close(cache *c);

/* Any thread may call these two. */
cache_value cache_find(cache *c, cache_key key);
void cache_add(cache *c, cache_key key, cache_value value);
