/* One task's output, and its file: a header, the summary, where each part ends, and the parts. Each
 * starts at a multiple of 8. Only the build that wrote a file reads it, so it has no version. */
#pragma once
#include "base/list.h"
#include "shards/stage.h"

typedef struct {
    uint64_t summary_size, part_count, parts_size;
    uint64_t summary_sum, parts_sum; /* The first covers the other fields too. */
} shard_header;

struct shard {
    shard_header header;
    void *summary;
    LIST(uint64_t) ends;    /* Of the parts, from the start of the first. */
    LIST(shard_part) parts; /* Empty unless they are in memory. */
    bool is_done, is_held, is_stored;
    bool is_spent; /* Its file ends after the summary. */
    void *map;     /* Of its whole file, or NULL. */
};

static inline uint64_t padded(uint64_t size) { return (size + 7) & ~(uint64_t)7; }

static inline uint64_t shard_ends_at(const shard_header *h) {
    return sizeof *h + padded(h->summary_size);
}

static inline uint64_t shard_parts_at(const shard_header *h) {
    return shard_ends_at(h) + h->part_count * sizeof(uint64_t);
}

static inline uint64_t shard_file_size(const shard_header *h) {
    return shard_parts_at(h) + h->parts_size;
}

/* Fills in the sums, from the parts in memory. */
void shard_sum(shard *s);
void shard_drop_parts(shard *s);

/* Each sets errno if it returns false. */

/* The file appears whole or not at all. */
bool shard_write(const shard *s, const char *path);
/* Reads the summary. If `verifies`, the parts are checked too. */
bool shard_load(shard *s, const char *path, bool verifies);
bool read_exactly(int descriptor, void *to, size_t size, uint64_t offset);
