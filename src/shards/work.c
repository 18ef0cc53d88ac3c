#include "base/error.h"
#include "base/label.h"
#include "base/parallel.h"
#include "shards/state.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    MEGABYTE = 1 << 20,
    /* The program, its model and the mapped text; and what is kept clear of the limit. */
    FIXED_BYTES = 64 * MEGABYTE,
    MARGIN_BYTES = 8 * MEGABYTE,
    SHORT_RUN_SECONDS = 5,
};

extern const char build_stamp[]; /* See cmake/parts/stamp.cmake. */

static size_t default_memory(void) {
    uint64_t all = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return MIN(all / 2, (uint64_t)5000 * MEGABYTE);
}

void work_fail(akin_work *w, uint32_t why) {
    atomic_compare_exchange_strong(&w->failed, &(uint32_t){0}, why);
}

bool work_meet(akin_work *w) {
    uint32_t worst = w->team.size > 1 ? w->team.agree(w->failed, w->team.context) : 0;
    if (worst) {
        work_fail(w, worst);
        w->team.size = 1; /* Nobody meets again. */
    }
    return !w->failed;
}

/* Rank 0 picks the folder, and the others follow. */
static void open_for_team(akin_work *w) {
    if (w->team.rank == 0 && !folder_open(&w->folder)) work_fail(w, FAILED_TO_WRITE + errno);
    if (!work_meet(w)) return;
    uint32_t choice = w->team.agree(w->team.rank ? 0 : w->folder.choice, w->team.context);
    if (w->team.rank) folder_follow(&w->folder, choice);
}

akin_status akin_work_new(akin_work **out, const akin_work_options *options, akin_error *err) {
    *out = NULL;
    const akin_team *team = options->team;
    if (!options->folder) return fail(err, AKIN_EINVAL, "the work needs a folder");
    if (team && (team->rank >= team->size || !team->agree))
        return fail(err, AKIN_EINVAL, "the team needs a rank below its size, and a way to agree");
    akin_work *w = g_new0(akin_work, 1);
    w->team = team ? *team : (akin_team){.size = 1};
    w->was_in_a_team = w->team.size > 1;
    w->is_limit = options->memory;
    w->memory = w->is_limit ? options->memory : default_memory();
    w->folder = folder_name(options->folder, options->name ? options->name : "");
    w->key = XXH3_64bits(build_stamp, strlen(build_stamp));
    w->stages = g_ptr_array_new_with_free_func((GDestroyNotify)stage_destroy);
    pthread_mutex_init(&w->lock, NULL);
    w->save_from = g_get_monotonic_time() + SHORT_RUN_SECONDS * G_TIME_SPAN_SECOND;

    if (w->was_in_a_team) {
        open_for_team(w);
    } else if (options->saves_at_once || folder_exists(&w->folder)) {
        if (!folder_open(&w->folder) && options->saves_at_once)
            work_fail(w, FAILED_TO_WRITE + errno);
    }
    w->is_saving = w->folder.is_open;
    akin_options with = {.work = w};
    work_reserve(&with, FIXED_BYTES);
    akin_status status = work_status(&with, err);
    if (status) akin_work_free(g_steal_pointer(&w), false);
    *out = w;
    return status;
}

void akin_work_leave(akin_work *w) {
    if (w && w->team.size > 1) w->team.agree(FAILED_BY_ANOTHER, w->team.context);
    if (w) w->team.size = 1;
}

void akin_work_free(akin_work *w, bool is_done) {
    if (!w) return;
    akin_work_leave(w);
    g_ptr_array_unref(w->stages);
    /* Shards that fill a disk, or cannot be taken up, are of no use to the next run. */
    uint32_t why = w->failed >> 16 << 16;
    bool is_useless = why == FAILED_TO_RESUME || why == FAILED_TO_WRITE;
    folder_close(&w->folder, w->team.rank == 0 && (is_done || is_useless));
    pthread_mutex_destroy(&w->lock);
    g_free(w);
}

akin_work_tally akin_work_count(const akin_work *w) {
    akin_work_tally tally = w->tally;
    tally.bytes_read = w->bytes_read;
    return tally;
}

void work_note(const akin_options *options, const void *bytes, size_t size) {
    akin_work *w = work_of(options);
    if (w) w->key = XXH3_64bits_withSeed(bytes, size, w->key);
}

bool work_reserve(const akin_options *options, size_t bytes) {
    akin_work *w = work_of(options);
    if (!w) return true;
    w->reserved += bytes;
    if (w->is_limit && w->reserved + MARGIN_BYTES > w->memory) work_fail(w, FAILED_FOR_MEMORY);
    return !w->failed;
}

void work_release(const akin_options *options, size_t bytes) {
    akin_work *w = work_of(options);
    if (w && !w->failed) w->reserved -= bytes;
}

akin_status work_status(const akin_options *options, akin_error *err) {
    const akin_work *w = work_of(options);
    if (!w || !w->failed) return AKIN_OK;
    const char *folder = w->folder.path, *cause = g_strerror((int)(w->failed & 0xffff));
    size_t needed = (w->reserved + MARGIN_BYTES) / MEGABYTE + 1;
    switch ((failure)(w->failed >> 16 << 16)) {
    case FAILED_FOR_MEMORY:
        return fail(err, AKIN_ELIMIT,
                    "%zu MB of memory is too little: this input needs %zu MB so far, and later "
                    "steps need more; try %zu MB",
                    w->memory / MEGABYTE, needed, 2 * needed);
    case FAILED_TO_WRITE:
        return fail(err, AKIN_EIO, "cannot write shards to %s: %s; --work names another place",
                    folder, cause);
    case FAILED_TO_READ:
        return fail(err, AKIN_EIO, "cannot read a shard in %s: %s%s", folder, cause,
                    w->was_in_a_team ? "; all processes must see that folder and the same inputs"
                                     : "");
    case FAILED_TO_RESUME:
        return fail(err, AKIN_EIO, "the shards in %s were damaged, and are deleted; run it again",
                    folder);
    default: return fail(err, AKIN_EIO, "another process of the team stopped early");
    }
}

/* What is left beside the tables. It is for parts and for tasks. */
static size_t room_of(const akin_work *w) { return w->memory - MIN(w->reserved, w->memory); }

bool work_can_hold(const akin_work *w, size_t bytes, bool is_input) {
    /* Not all tables are known yet, so parts keep well clear of a limit. */
    size_t sixteenths = w->is_limit ? 1 : is_input ? 2 : 11;
    return !w->was_in_a_team && w->held + bytes <= room_of(w) / 16 * sixteenths;
}

bool work_is_strict(const akin_options *options) {
    const akin_work *w = work_of(options);
    return w && (w->is_limit || w->was_in_a_team);
}

bool work_can_spare(const akin_options *options, size_t bytes) {
    const akin_work *w = work_of(options);
    return !w || (!w->was_in_a_team && bytes <= room_of(w) / 8);
}

unsigned work_jobs(const akin_options *options, size_t task_bytes) {
    const akin_work *w = work_of(options);
    size_t jobs = parallel_jobs(options);
    if (w && w->is_limit && task_bytes) jobs = MIN(jobs, room_of(w) * 3 / 4 / task_bytes);
    return MAX(jobs, 1);
}

size_t work_hands(const akin_options *options, size_t task_bytes) {
    const akin_work *w = work_of(options);
    /* Machines may differ in their cores, and a team must cut its stages alike. */
    return w && w->team.size > 1 ? w->team.size * (options->jobs ? options->jobs : 8)
                                 : work_jobs(options, task_bytes);
}

bool work_is_mine(const akin_options *options, size_t task) {
    const akin_work *w = work_of(options);
    return !w || w->team.size == 1 || task % w->team.size == w->team.rank;
}
