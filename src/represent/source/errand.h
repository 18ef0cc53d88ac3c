/* A stage whose tasks each take a range of items, and borrow the sources that they need. */
#pragma once
#include "represent/source/shelf.h"
#include "shards/lists.h"

typedef struct {
    const source_set *sources;
    size_t task;
    uint32_t first, end; /* Its items. */
    shard *out;
} errand;

typedef struct {
    const char *name; /* As in a stage_plan. */
    size_t count;     /* Of items. */
    void *context;
    void (*each)(void *context, const errand *e);
    const task_starts *starts; /* Optional, in place of `count`. */
    size_t task_bytes;         /* Beside the loans. */
} errand_plan;

/* How many items a task gets if the plan has no `starts`. */
size_t errand_share(size_t count);
/* NULL if the work has failed. */
stage *errands_run(const errand_plan *plan, const shelf *from);

/* Adds the summaries of a stage to a LIST, and reserves their bytes. False if the work has failed.
 */
#define list_append_summaries(list, s, from)                                                       \
    ({                                                                                             \
        size_t more_ = reserve_summaries(s, from) / sizeof *(list)->at;                            \
        list_reserve(list, (list)->count + more_);                                                 \
        for (size_t task_ = 0; more_ && task_ < stage_count(s); task_++) {                         \
            shard_part made_ = stage_summary(s, task_);                                            \
            list_append(list, made_.at, made_.size / sizeof *(list)->at);                          \
        }                                                                                          \
        work_reserve((from)->options, 0);                                                          \
    })

/* Runs errands for that alone. */
#define errands_gather(list, plan, from)                                                           \
    ({                                                                                             \
        g_autoptr(stage) ran_ = errands_run(plan, from);                                           \
        ran_ != NULL &&list_append_summaries(list, ran_, from);                                    \
    })

/* Their size, or 0 if there is no room for a copy of them. */
size_t reserve_summaries(const stage *s, const shelf *from);

/* Hand a LIST over to a shard. */
#define list_bytes(list) ((list)->count * sizeof *(list)->at)
#define summarise_list(out, list) shard_summarise(out, (list)->at, list_bytes(list))
#define add_list(out, list) shard_add(out, shrunk((list)->at, list_bytes(list)), list_bytes(list))

static inline void *shrunk(void *items, size_t size) {
    void *copy = g_memdup2(items, size);
    g_free(items);
    return copy;
}

/* Makes a summary of the counts of a task's first two parts. */
void summarise_counts(shard *out, size_t first, size_t second);
static inline size_t task_count(const stage *s, size_t task, size_t index) {
    return ((const size_t *)stage_summary(s, task).at)[index];
}
/* Over all tasks. */
size_t total_count(const stage *s, size_t index);
