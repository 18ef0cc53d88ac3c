/* What the stages of a run share. Each call accepts options that are NULL or have no work. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

static inline akin_work *work_of(const akin_options *options) {
    return options ? options->work : NULL;
}

/* Later stages depend on these bytes, such as a setting or a model's checksum, so shards that were
 * made with others are not taken up. Note them before any stage that is spent after this call: a
 * run with other bytes would take that stage up, and find its parts gone. */
void work_note(const akin_options *options, const void *bytes, size_t size);

/* Says that tables of this size stay in memory from now on. False if the work has failed, as it
 * does when they pass the limit. Every process of a team must say the same. */
bool work_reserve(const akin_options *options, size_t bytes);
void work_release(const akin_options *options, size_t bytes);

/* AKIN_OK, or why the work has failed. */
akin_status work_status(const akin_options *options, akin_error *err);

/* Whether the user gave a limit or a team, which code that is not in stages cannot honour. */
bool work_is_strict(const akin_options *options);
/* Whether so many bytes may be kept only to save time. Never in a team. No result may depend on
 * the answer. */
bool work_can_spare(const akin_options *options, size_t bytes);

/* How many tasks of that size can run at once, over all processes. */
size_t work_hands(const akin_options *options, size_t task_bytes);
/* Whether this process runs that task of a stage. */
bool work_is_mine(const akin_options *options, size_t task);
