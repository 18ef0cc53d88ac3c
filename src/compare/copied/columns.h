/* The first stage: each block sorts its sets' features into the buckets. A set has whatever any of
 * its members has. */
#pragma once
#include "compare/copied/layout.h"

/* One block's part of one bucket, ordered by hash, then place. */
typedef struct {
    const uint32_t *hashes;
    const uint16_t *places;
    size_t count;
} column;

/* How many features a set has in each view. */
typedef struct {
    uint32_t distinct[VIEW_COUNT];
    float per_member[VIEW_COUNT];
} set_sizes;

stage *sort_columns(const layout *l, const akin_options *options);

column read_column(part_reader *reader, const stage *columns, size_t block, size_t bucket);
/* One for each set of the block. */
const set_sizes *read_sizes(part_reader *reader, const stage *columns, size_t block);
