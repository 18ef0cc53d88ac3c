/* Large runs: a limit on memory, shards on disk, resuming, and teams of processes. akin.h has the
 * conventions, and docs/scale.md the ideas.
 *
 * Give one akin_work as `options.work` to akin_collection_read and to what follows it. It must
 * outlive all that they return, and serves one call at a time. It never changes a result. */
#ifndef AKIN_WORK_H
#define AKIN_WORK_H

#include <akin/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Once a team has agreed on this value or a greater one, it never meets again. A process that stops
 * before it has an akin_work offers this one, so that the others do not wait for it. */
enum { AKIN_TEAM_PARTS = 1 << 16 };

/* Processes that make the same calls on the same inputs, and share the work's folder. */
typedef struct {
    unsigned rank, size; /* This one's number, from 0, and how many there are. */
    /* Waits until all have called it, and returns the greatest of their values. Only the thread
     * that called the library calls it. */
    uint32_t (*agree)(uint32_t value, void *context);
    void *context;
} akin_team;

typedef struct {
    /* The most bytes that the process may use. A run that needs more is refused. With 0, akin aims
     * at 5 GB or half of the machine's memory, whichever is less, and refuses nothing. */
    size_t memory;
    /* Shards go into a private folder in this one, which is made if need be. Required. */
    const char *folder;
    /* What the run is known by, such as its command line; may be NULL. It takes up the shards that
     * a run of that name left, as far as their inputs and settings are the same. */
    const char *name;
    bool saves_at_once;    /* Save shards from the start, and not only after five seconds. */
    const akin_team *team; /* NULL to work alone. It is copied. */
} akin_work_options;

/* Of this process alone. */
typedef struct {
    size_t made, resumed;               /* Shards. */
    uint64_t bytes_written, bytes_read; /* To and from the folder. */
} akin_work_tally;

akin_status akin_work_new(akin_work **out, const akin_work_options *options, akin_error *err);
/* Leaves the team. Each process calls it after the last call that they share, or on an error.
 * Rank 0 may then go on alone, to write a report; the others may only free what they hold. */
void akin_work_leave(akin_work *work);
/* Leaves the team. The shards are deleted if `is_done`, and else stay for the next run. */
void akin_work_free(akin_work *work, bool is_done);

akin_work_tally akin_work_count(const akin_work *work);

#ifdef __cplusplus
}
#endif

#endif
