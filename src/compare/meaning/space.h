/* Many points, numbered from 0, in blocks of one size that are the shards of a stage. Work on a
 * space has one task for each block.
 *
 * Here and in what builds on it, a stage is NULL once the work has failed. No task runs after that,
 * so only code outside tasks need look. */
#pragma once
#include "compare/meaning/point.h"
#include "shards/stage.h"

/* Points that tasks can read one at a time. */
typedef struct {
    size_t count;
    const void *context;
    point (*read)(const void *context, part_reader *reader, uint32_t index);
    const uint32_t *picks; /* If not NULL, point i is the one that `read` knows as `picks[i]`. */
} point_source;

/* Reads those of an array. */
point read_from_array(const void *points, part_reader *reader, uint32_t index);

typedef struct {
    stage *blocks; /* Each has one part: its points. */
    size_t count, block_size;
} space;

/* A space with no points yet. */
space space_for(size_t count);
space space_from(point_source source, const char *name, const akin_options *options);
/* Only if no code outside tasks has read it, or there is no work. */
void space_spend(space *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(space, space_spend)

point_source space_as_source(const space *s);

static inline size_t block_count(const space *s) {
    return (s->count + s->block_size - 1) / s->block_size;
}

typedef struct {
    uint32_t first, count;
} point_range;

static inline point_range block_range(const space *s, size_t block) {
    size_t first = block * s->block_size;
    return (point_range){first, MIN(s->block_size, s->count - first)};
}

/* Runs `each` for every block of the space. A task needs about `bytes` for each of its points. */
stage *for_blocks(const space *s, const char *name, size_t bytes,
                  void (*each)(void *context, void *scratch, size_t block, shard *out),
                  void *context, const akin_options *options);

/* The caller frees them. */
point *read_points(const point_source *source, point_range range);

/* Lent until the reader's next call. The range is cut short at the end of its first block. */
const point *space_read(part_reader *reader, const space *s, point_range *range);

static inline const point *space_block(part_reader *reader, const space *s, size_t block) {
    return stage_read(reader, s->blocks, block, 0).at;
}

float space_cosine(const space *s, uint32_t a, uint32_t b);

/* Joins a stage's summaries, and spends it. NULL for NULL; else the caller frees them. */
static inline void *table_from(stage *s) {
    void *table = s ? stage_join_summaries(s, NULL) : NULL;
    stage_spend(s);
    return table;
}
