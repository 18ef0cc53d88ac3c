#include "compare/meaning/space.h"

#include "shards/sizes.h"

enum { BLOCK_FACTOR = 4, SMALLEST_BLOCK = 128, LARGEST_BLOCK = 16384 };

point read_from_array(const void *points, G_GNUC_UNUSED part_reader *reader, uint32_t index) {
    return ((const point *)points)[index];
}

point *read_points(const point_source *source, point_range range) {
    g_auto(part_reader) reader = {0};
    point *points = g_new(point, range.count);
    for (uint32_t i = 0, at = range.first; i < range.count; i++, at++)
        points[i] = source->read(source->context, &reader, source->picks ? source->picks[at] : at);
    return points;
}

space space_for(size_t count) {
    size_t share = task_share(count, BLOCK_FACTOR);
    return (space){NULL, count, CLAMP(share, SMALLEST_BLOCK, LARGEST_BLOCK)};
}

stage *for_blocks(const space *s, const char *name, size_t bytes,
                  void (*each)(void *context, void *scratch, size_t block, shard *out),
                  void *context, const akin_options *options) {
    stage_plan plan = {name, block_count(s), context, each, .task_bytes = bytes * s->block_size};
    return stage_run(&plan, options);
}

typedef struct {
    point_source source;
    space space;
} filling;

static void fill_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const filling *job = context;
    point_range own = block_range(&job->space, block);
    shard_add(out, read_points(&job->source, own), own.count * sizeof(point));
}

space space_from(point_source source, const char *name, const akin_options *options) {
    space s = space_for(source.count);
    s.blocks = for_blocks(&s, name, sizeof(point), fill_block, &(filling){source, s}, options);
    return s;
}

void space_spend(space *s) { stage_spend(g_steal_pointer(&s->blocks)); }

const point *space_read(part_reader *reader, const space *s, point_range *range) {
    size_t offset = range->first % s->block_size;
    range->count = MIN(range->count, s->block_size - offset);
    return stage_read_range(reader, s->blocks, range->first / s->block_size, 0,
                            offset * sizeof(point), range->count * sizeof(point))
        .at;
}

static point read_from_space(const void *s, part_reader *reader, uint32_t index) {
    return *space_read(reader, s, &(point_range){index, 1});
}

point_source space_as_source(const space *s) {
    return (point_source){s->count, s, read_from_space, NULL};
}

float space_cosine(const space *s, uint32_t a, uint32_t b) {
    g_auto(part_reader) reader = {0};
    point first = read_from_space(s, &reader, a);
    return cosine_of_points(&first, space_read(&reader, s, &(point_range){b, 1}));
}
