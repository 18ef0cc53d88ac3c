/* A stage is a parallel loop whose tasks each make one shard: a summary, and a list of parts. The
 * same code so runs in memory, through files, across a team's processes, and again after a kill.
 *
 * - A task may be run by another process, or have been run before. So all that it makes goes into
 *   its shard, and depends only on earlier stages and on what `work_note` was told.
 * - The number of tasks depends on the data alone, never on threads, processes or memory.
 * - Every process of a team runs every line outside the tasks, and loads every summary. Keep both
 *   to a few bytes for each program. The bulk goes into parts.
 * - Tasks read the parts of earlier stages. Other code may too, unless the stage is ever spent. */
#pragma once
#include "shards/work.h"

typedef struct stage stage;
typedef struct shard shard;

typedef struct {
    const void *at; /* Aligned to 8, unless it is a range that starts elsewhere. */
    size_t size;    /* In bytes. */
} shard_part;

typedef struct {
    const char *name; /* In progress reports; NULL for none. */
    size_t count;
    void *context;
    void (*each)(void *context, void *scratch, size_t index, shard *out);
    void *(*begin)(void *context); /* As in a parallel_loop. */
    void (*end)(void *scratch);
    size_t task_bytes; /* About what one task needs. A tight limit allows fewer threads. */
    /* Its tasks read the user's files, so they always run. Later stages depend only on what the
     * caller then notes, so its tasks may be cut in any way that the whole team agrees on. */
    bool reads_input;
    /* Its parts are large and each is read once, which a disk does well. So unless all the rest
     * fit, it leaves the memory to stages that are read at random. */
    bool is_read_in_order;
} stage_plan;

/* NULL if the work has failed, now or before: return early, and the public call reports
 * `work_status`. Without `options->work` all stays in memory, and nothing fails. */
stage *stage_run(const stage_plan *plan, const akin_options *options);
/* Accepts NULL. Its files stay until the work ends. */
void stage_free(stage *s);
/* The same, if only tasks have read its parts: the disk then keeps the summaries alone. */
void stage_spend(stage *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stage, stage_spend)

/* Both take `bytes`, which g_free releases and which may be NULL if `size` is 0. */
void shard_summarise(shard *out, void *bytes, size_t size);
void shard_add(shard *out, void *bytes, size_t size);

size_t stage_count(const stage *s);
size_t stage_part_count(const stage *s, size_t task);
/* Lent until the stage is freed. */
shard_part stage_summary(const stage *s, size_t task);
/* All summaries, one after another. The caller frees them. `size` may be NULL. */
void *stage_join_summaries(const stage *s, size_t *size);

/* Where one thread reads parts. It keeps one file open, so read a shard's parts together. All zeros
 * is a new one. */
typedef struct {
    const shard *open;
    int descriptor;
    void *buffer;
    size_t capacity;
} part_reader;

void part_reader_clear(part_reader *r);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(part_reader, part_reader_clear)

/* Lent until the reader's next call. From a file, a part costs a system call and a copy. If the
 * file cannot be read, the work fails: a task ends on the spot, and other code gets no bytes. */
shard_part stage_read(part_reader *r, const stage *s, size_t task, size_t index);
/* At most `size` bytes of the same, from `offset`. */
shard_part stage_read_range(part_reader *r, const stage *s, size_t task, size_t index,
                            size_t offset, size_t size);
/* The same, lent until the stage is freed. Any thread may call it. Whoever reads these bytes tells
 * shards/paging.h. */
shard_part stage_map(const stage *s, size_t task, size_t index);
