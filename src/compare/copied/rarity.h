/* The second stage: each bucket weighs its features by how few programs have them, and lets the
 * rare ones vote for their holders. */
#pragma once
#include "compare/copied/columns.h"

/* The weight of a feature that one party alone has, and of no other. Weights are integers, so that
 * no sum depends on its order. */
enum { FULL_WEIGHT = 255 };

/* Whether a feature of this weight can be evidence. */
static inline bool is_shared(uint8_t weight) { return weight && weight != FULL_WEIGHT; }

stage *weigh_features(const layout *l, const stage *columns, const akin_options *options);

/* One for each entry of that column. */
const uint8_t *read_weights(part_reader *reader, const stage *weighed, size_t block, size_t bucket);
/* As ballots.h writes them, for the sets of a block. */
shard_part read_ballots(part_reader *reader, const stage *weighed, size_t block, size_t bucket);
