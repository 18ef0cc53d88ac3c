/* A pack is one file of a cache. It appears whole and is never changed: the values, their
 * entries in the order of their keys, and the count of those. Each value has a checksum that also
 * covers its key and the cache's stamp, so no damage to any part can pass for another value. */
#pragma once
#include "base/list.h"
#include "compare/cache/cache.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    cache_key key;
    uint64_t offset, length, checksum;
} pack_entry;

typedef struct {
    char *map;
    const pack_entry *entries;
    size_t size, count;
} pack;

/* A file that is no pack has no entries. */
pack pack_open(const char *path);
void pack_close(pack *p);
cache_value pack_find(const pack *p, uint64_t stamp, cache_key key);

/* All zeros is one that has not begun. */
typedef struct {
    char *path, *partial;
    FILE *file;  /* NULL if it could not be made. */
    size_t size; /* Of the values. */
    LIST(pack_entry) entries;
} pack_writer;

/* Takes `path`. Only its owner may read the file. */
pack_writer pack_begin(char *path);
void pack_put(pack_writer *w, uint64_t stamp, cache_key key, cache_value value);
void pack_end(pack_writer *w);
