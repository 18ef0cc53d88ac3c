/* Runs a stage. A shard stays in memory while there is room, and goes to a file if there is none,
 * if the run has become long enough to be worth resuming, or if a team needs it. */
#include "base/label.h"
#include "base/parallel.h"
#include "shards/paging.h"
#include "shards/state.h"

#include <errno.h>
#include <inttypes.h>
#include <setjmp.h>
#include <string.h>
#include <unistd.h>

char *stage_path(const stage *s, size_t task) {
    return g_strdup_printf("%s/%016" PRIx64 "-%zu.shard", s->work->folder.path, s->key,
                           s->first_file + task);
}

static bool store(const stage *s, size_t task, shard *made) {
    shard_sum(made);
    g_autofree char *path = stage_path(s, task);
    made->is_stored = shard_write(made, path) &&
                      (!s->is_spent || truncate(path, (off_t)shard_ends_at(&made->header)) == 0);
    return made->is_stored;
}

/* Saves all that was made so far, the latest first, so that no spent stage is on disk without those
 * that read it. A disk that refuses only costs the chance to resume, and is not asked again: what a
 * second try would need is no longer in memory. */
static void start_saving(akin_work *w) {
    if (w->save_from == G_MAXINT64) return;
    w->save_from = G_MAXINT64;
    w->is_saving = folder_open(&w->folder);
    for (guint i = w->stages->len; i--;) {
        const stage *s = w->stages->pdata[i];
        if (s->reads_input || (s->is_freed && (w->has_gaps || !s->is_spent))) continue;
        for (size_t task = 0; task < s->count && w->is_saving; task++) {
            shard *made = &s->shards[task];
            if (!made->is_done) continue;
            w->is_saving = store(s, task, made);
            w->tally.bytes_written += shard_file_size(&made->header);
        }
    }
}

static void place(stage *s, size_t task, shard *made) {
    akin_work *w = s->work;
    pthread_mutex_lock(&w->lock);
    size_t yet = s->is_read_in_order ? s->count - task : 1;
    made->is_held = work_can_hold(w, yet * made->header.parts_size, s->reads_input);
    w->held += made->is_held ? made->header.parts_size : 0;
    if (!w->is_saving && (!made->is_held || g_get_monotonic_time() > w->save_from)) start_saving(w);
    if (!made->is_held || (w->is_saving && !s->reads_input)) {
        int cause = folder_open(&w->folder) ? 0 : errno;
        pthread_mutex_unlock(&w->lock);
        if (!cause && !store(s, task, made)) cause = errno;
        if (!made->is_held) shard_drop_parts(made);
        if (cause && !made->is_held) work_fail(w, FAILED_TO_WRITE + cause);
        pthread_mutex_lock(&w->lock);
        if (cause) w->is_saving = false, w->save_from = G_MAXINT64;
        w->tally.bytes_written += shard_file_size(&made->header);
    }
    w->tally.made++;
    made->is_done = true;
    s->shards[task] = *made;
    pthread_mutex_unlock(&w->lock);
}

static _Thread_local jmp_buf *task_exit;

void task_abandon(void) {
    if (task_exit) longjmp(*task_exit, 1);
}

typedef struct {
    const stage_plan *plan;
    stage *stage;
    LIST(size_t) tasks; /* This process's, that are still to do. */
} errand;

static void run_task(void *context, void *scratch, size_t index) {
    const errand *e = context;
    stage *s = e->stage;
    size_t task = e->tasks.at[index];
    if (!s->work) {
        e->plan->each(e->plan->context, scratch, task, &s->shards[task]);
        s->shards[task].is_held = true;
        return;
    }
    jmp_buf exit_point;
    task_exit = &exit_point;
    if (!s->work->failed && !setjmp(exit_point)) {
        shard made = {0};
        e->plan->each(e->plan->context, scratch, task, &made);
        place(s, task, &made);
    }
    task_exit = NULL;
}

static void *begin_errand(void *context) {
    const stage_plan *plan = ((const errand *)context)->plan;
    return plan->begin ? plan->begin(plan->context) : NULL;
}

static void take_up(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const errand *e = context;
    g_autofree char *path = stage_path(e->stage, e->tasks.at[index]);
    shard_load(&e->stage->shards[e->tasks.at[index]], path, true);
}

/* An earlier run spent a stage only once all that could read it was saved. */
static bool needs_what_was_spent(const akin_work *w) {
    for (guint i = 0; i + 1 < w->stages->len; i++) {
        const stage *s = w->stages->pdata[i];
        for (size_t task = 0; task < s->count && !s->is_freed; task++)
            if (s->shards[task].is_spent) return true;
    }
    return false;
}

static void resume(errand *e, const akin_options *options) {
    akin_work *w = e->stage->work;
    if (w->folder.is_open && !e->plan->reads_input)
        parallel_run(&(parallel_loop){NULL, e->tasks.count, e, .each = take_up}, options);
    size_t left = 0;
    for (size_t i = 0; i < e->tasks.count; i++)
        if (!e->stage->shards[e->tasks.at[i]].is_done) e->tasks.at[left++] = e->tasks.at[i];
    w->tally.resumed += e->tasks.count - left;
    e->tasks.count = left;
    if (left && needs_what_was_spent(w)) work_fail(w, FAILED_TO_RESUME);
}

static void name_stage(stage *s) {
    akin_work *w = s->work;
    if (s->reads_input) {
        s->first_file = w->input_files;
        w->input_files += s->count;
    } else {
        s->key = w->key = mix(w->key, s->count);
    }
    g_ptr_array_add(w->stages, s);
}

/* Takes in the summaries of the other processes. The second meeting keeps a quick process from
 * spending a file that a slow one is opening. */
static bool share(stage *s) {
    akin_work *w = s->work;
    if (!work_meet(w)) return false;
    for (size_t task = 0; task < s->count && !w->failed; task++) {
        shard *theirs = &s->shards[task];
        g_autofree char *path = theirs->is_done ? NULL : stage_path(s, task);
        if (path && !shard_load(theirs, path, false)) work_fail(w, FAILED_TO_READ + errno);
        if (path) w->bytes_read += theirs->header.summary_size;
    }
    return work_meet(w);
}

stage *stage_run(const stage_plan *plan, const akin_options *options) {
    akin_work *w = work_of(options);
    stage *s = g_new(stage, 1);
    *s = (stage){w, g_new0(shard, plan->count), plan->count, .reads_input = plan->reads_input,
                 .is_read_in_order = plan->is_read_in_order};
    errand e = {plan, s, {0}};
    for (size_t task = 0; task < plan->count; task++)
        if (work_is_mine(options, task)) *list_push(&e.tasks) = task;
    if (w) name_stage(s);
    if (w) resume(&e, options);
    if (work_reserve(options, plan->task_bytes)) work_release(options, plan->task_bytes);
    akin_options own = options ? *options : (akin_options){0};
    own.jobs = work_jobs(options, plan->task_bytes);
    if (e.tasks.count)
        parallel_run(
            &(parallel_loop){plan->name, e.tasks.count, &e, run_task, begin_errand, plan->end},
            &own);
    g_free(e.tasks.at);
    if (!w || share(s)) return s;
    stage_free(s);
    return NULL;
}

static void release(stage *s, bool keeps_summaries) {
    for (shard *at = s->shards; at < s->shards + s->count; at++) {
        if (s->work && at->is_held) s->work->held -= at->header.parts_size;
        if (at->map) paging_unmap(g_steal_pointer(&at->map));
        shard_drop_parts(at);
        g_clear_pointer(&at->ends.at, g_free);
        at->ends.count = 0;
        if (!keeps_summaries) g_clear_pointer(&at->summary, g_free);
    }
    s->is_freed = true;
}

void stage_destroy(stage *s) {
    for (size_t task = 0; s->work && s->reads_input && task < s->count; task++) {
        g_autofree char *path = s->shards[task].is_stored ? stage_path(s, task) : NULL;
        if (path && s->work->team.rank == 0) unlink(path); /* No later run takes it up. */
    }
    release(s, false);
    g_free(s->shards);
    g_free(s);
}

void stage_free(stage *s) {
    if (s && s->work) {
        s->work->has_gaps |= !s->work->is_saving && !s->reads_input;
        release(s, false);
    } else if (s) {
        stage_destroy(s);
    }
}

void stage_spend(stage *s) {
    akin_work *w = s ? s->work : NULL;
    if (!w || w->failed || s->reads_input) {
        stage_free(s);
        return;
    }
    s->is_spent = true;
    /* Once a team has parted, rank 0 may still be reading. */
    bool cuts = w->is_saving && !w->has_gaps && (w->team.size > 1 || w->team.rank == 0);
    for (size_t task = 0; task < s->count && cuts; task++) {
        if (!s->shards[task].is_stored || !work_is_mine(&(akin_options){.work = w}, task)) continue;
        g_autofree char *path = stage_path(s, task);
        if (truncate(path, (off_t)shard_ends_at(&s->shards[task].header)) != 0) break;
    }
    /* They are saved yet, if the run turns out to be long. */
    release(s, !w->is_saving && w->save_from != G_MAXINT64);
}

size_t stage_count(const stage *s) { return s->count; }

size_t stage_part_count(const stage *s, size_t task) { return s->shards[task].header.part_count; }

shard_part stage_summary(const stage *s, size_t task) {
    return (shard_part){s->shards[task].summary, s->shards[task].header.summary_size};
}

void *stage_join_summaries(const stage *s, size_t *size) {
    size_t total = 0;
    for (size_t task = 0; task < s->count; task++) total += stage_summary(s, task).size;
    char *all = g_malloc(total + 1), *end = all;
    for (size_t task = 0; task < s->count; task++) {
        shard_part summary = stage_summary(s, task);
        if (summary.size) memcpy(end, summary.at, summary.size);
        end += summary.size;
    }
    if (size) *size = total;
    return all;
}
