/* Pairs of points of one space. A link belongs to the block of its owner. A block's links are
 * ordered by the other end, so that a task reads the other blocks once, and in order. */
#pragma once
#include "compare/meaning/space.h"
#include "shards/lists.h"

typedef uint64_t point_link;
typedef LIST(point_link) link_list;

static inline point_link link_between(uint32_t owner, uint32_t other) {
    return (uint64_t)other << 32 | owner;
}

static inline uint32_t owner_of(point_link link) { return (uint32_t)link; }
static inline uint32_t other_of(point_link link) { return link >> 32; }

/* About what a task needs for each point of its block, if it works on links. */
enum { LINKED_BYTES = 8 * sizeof(point) };

/* For a task that finds links anywhere in `s`: makes one part for each block, which
 * list_append_parts collects. */
void links_deal(shard *out, const link_list *found, const space *s);
/* Orders them, and drops repeats. */
void links_tidy(link_list *links);

/* Reads the other ends of ordered links, with few calls. All zeros is a new one. */
typedef struct {
    part_reader reader;
    point_range range;
    const point *points;
} link_reader;

static inline void link_reader_clear(link_reader *r) { part_reader_clear(&r->reader); }
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(link_reader, link_reader_clear)

/* The other end of `*at`, which the links up to `end` follow. Lent until the next call. */
const point *link_follow(link_reader *r, const space *s, const point_link *at,
                         const point_link *end);

/* The cosines of ordered links of one block. The caller frees them. */
float *links_measure(const space *s, const point_link *links, size_t count);
