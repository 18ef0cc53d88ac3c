/* A pack is one file of a cache. It is written in one step and never changed: a count, so many
 * entries in the order of their keys, then the values. Each value has a checksum that also covers
 * its key and the cache's stamp, so no damage to any part can pass for another value. */
#pragma once
#include "cache/cache.h"

typedef struct {
    cache_key key;
    uint64_t offset, length, checksum;
} pack_entry;

typedef struct {
    GMappedFile *file;
    const pack_entry *entries;
    size_t count;
} pack;

typedef struct {
    cache_key key;
    cache_value value;
} pack_item;

/* A file that is no pack has no entries. */
pack pack_open(const char *path);
void pack_close(pack *p);
cache_value pack_find(const pack *p, uint64_t stamp, cache_key key);

/* Sorts the items. Only its owner may read the file. */
void pack_write(const char *path, uint64_t stamp, pack_item *items, size_t count);
