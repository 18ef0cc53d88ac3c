/* The inside of an akin_work, for this folder alone. */
#pragma once
#include "shards/folder.h"
#include "shards/shard.h"

#include <pthread.h>
#include <stdatomic.h>

struct stage {
    akin_work *work; /* May be NULL. */
    shard *shards;
    size_t count;
    uint64_t key;      /* Names its files, */
    size_t first_file; /* with their numbers from here. */
    bool reads_input, is_read_in_order, is_freed, is_spent;
};

/* Why a work failed. With an errno added, it is what a team agrees on. */
typedef enum {
    FAILED_BY_ANOTHER = AKIN_TEAM_PARTS,
    FAILED_TO_RESUME = 2 << 16,
    FAILED_TO_READ = 3 << 16,
    FAILED_TO_WRITE = 4 << 16,
    FAILED_FOR_MEMORY = 5 << 16,
} failure;

struct akin_work {
    akin_team team;     /* Its size is 1 once it is left. */
    bool was_in_a_team; /* Of two or more. */
    size_t memory;
    bool is_limit; /* The user gave `memory`. */
    shard_folder folder;
    uint64_t key; /* Of all that was noted and run. */
    size_t input_files, reserved;
    _Atomic uint32_t failed;
    _Atomic uint64_t bytes_read;

    pthread_mutex_t lock; /* Of the rest, and of each shard's state. */
    GPtrArray *stages;    /* All, freed or not. */
    size_t held;          /* Bytes of parts in memory. */
    gint64 save_from;     /* When shards start to be saved for a later run. */
    bool is_saving;
    bool has_gaps; /* A stage was freed unsaved, so a later run needs all that it read. */
    akin_work_tally tally;
};

/* Keeps the first failure. */
void work_fail(akin_work *w, uint32_t why);
/* Waits for the team, and shares any failure. False if the work has failed. */
bool work_meet(akin_work *w);
/* Whether so many more bytes of parts may stay in memory. */
bool work_can_hold(const akin_work *w, size_t bytes, bool is_input);
/* How many threads may each use that much. */
unsigned work_jobs(const akin_options *options, size_t task_bytes);

/* The caller frees it. */
char *stage_path(const stage *s, size_t task);
void stage_destroy(stage *s);
/* Ends the task that this thread is in, if any. */
void task_abandon(void);
