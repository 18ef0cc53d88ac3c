/* How the features of all sets are cut into tasks. Think of a table with a row for each set and a
 * column for each feature: a block is a run of rows, and a bucket is a run of one view's columns.
 */
#pragma once
#include "compare/copied/views.h"
#include "represent/cohort/cohort.h"
#include "shards/sizes.h"

/* A set's place in its block fits in so many bits. */
enum { PLACE_BITS = 14 };

typedef struct {
    const cohort *cohort;
    LIST(uint32_t) starts; /* Of the blocks, and the last one's end. */
    size_t block_count;
    unsigned bucket_bits; /* Within a view, the top bits of a hash name its bucket. */
    size_t bucket_count;  /* Over all views. */
    size_t task_bytes;
} layout;

layout layout_new(const cohort *c);
void layout_clear(layout *l);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(layout, layout_clear)

static inline size_t block_of(const layout *l, uint32_t set) {
    return task_with(l->starts.at, l->block_count, set);
}

static inline size_t block_size(const layout *l, size_t block) {
    return l->starts.at[block + 1] - l->starts.at[block];
}

static inline view view_of_bucket(const layout *l, size_t bucket) {
    return bucket >> l->bucket_bits;
}

/* Runs a stage with a task for each block. */
stage *for_each_block(const layout *l, const char *name, void *context,
                      void (*each)(void *context, void *scratch, size_t block, shard *out),
                      const akin_options *options);
