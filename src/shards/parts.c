/* Reads the parts of a finished stage, from memory or from their files. */
#include "shards/paging.h"
#include "shards/state.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

void part_reader_clear(part_reader *r) {
    if (r->open) close(r->descriptor);
    g_free(r->buffer);
    *r = (part_reader){0};
}

static shard_part give_up(part_reader *r, const stage *s, uint32_t why) {
    work_fail(s->work, why);
    part_reader_clear(r);
    task_abandon();
    return (shard_part){0};
}

static bool turn_to(part_reader *r, const stage *s, size_t task) {
    if (r->open == &s->shards[task]) return true;
    if (r->open) close(r->descriptor);
    g_autofree char *path = stage_path(s, task);
    r->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    r->open = r->descriptor < 0 ? NULL : &s->shards[task];
    return r->open;
}

/* Opens the file, and finds where a part starts and ends in it. Returns a failure, or 0. */
static uint32_t locate(uint64_t *start, uint64_t *end, part_reader *r, const stage *s, size_t task,
                       size_t index) {
    const shard *from = &s->shards[task];
    if (from->is_spent) return FAILED_TO_RESUME;
    if (!turn_to(r, s, task)) return FAILED_TO_READ + errno;
    *start = shard_parts_at(&from->header) + (index ? padded(from->ends.at[index - 1]) : 0);
    *end = shard_parts_at(&from->header) + from->ends.at[index];
    return 0;
}

shard_part stage_read_range(part_reader *r, const stage *s, size_t task, size_t index,
                            size_t offset, size_t size) {
    const shard *from = &s->shards[task];
    if (from->is_held) {
        shard_part whole = from->parts.at[index];
        if (offset >= whole.size) return (shard_part){whole.at, 0};
        return (shard_part){(const char *)whole.at + offset, MIN(size, whole.size - offset)};
    }
    uint64_t start = 0, end = 0;
    uint32_t why = locate(&start, &end, r, s, task, index);
    if (why) return give_up(r, s, why);
    start = MIN(start + offset, end);
    size = MIN(size, end - start);
    if (size >= r->capacity) {
        g_free(r->buffer);
        r->buffer = g_malloc(r->capacity = size + size / 8 + 8);
    }
    if (!read_exactly(r->descriptor, r->buffer, size, start))
        return give_up(r, s, FAILED_TO_READ + errno);
    s->work->bytes_read += size;
    return (shard_part){r->buffer, size};
}

shard_part stage_read(part_reader *r, const stage *s, size_t task, size_t index) {
    return stage_read_range(r, s, task, index, 0, SIZE_MAX);
}

shard_part stage_map(const stage *s, size_t task, size_t index) {
    shard *from = &s->shards[task];
    if (from->is_held) return from->parts.at[index];
    g_auto(part_reader) r = {0};
    uint64_t start = 0, end = 0;
    uint32_t why = locate(&start, &end, &r, s, task, index);
    if (why) return give_up(&r, s, why);
    pthread_mutex_lock(&s->work->lock);
    if (!from->map) from->map = paging_map(r.descriptor, shard_file_size(&from->header));
    const char *map = from->map;
    pthread_mutex_unlock(&s->work->lock);
    if (!map) return give_up(&r, s, FAILED_TO_READ + errno);
    return (shard_part){map + start, end - start};
}
