/* The sources of a search. They are lexed as a stage and stay in its shards, where the tasks of
 * later stages borrow them. Code outside tasks knows only their cards. */
#pragma once
#include "represent/source/source.h"
#include "shards/stage.h"

/* A source without its arrays. */
typedef struct {
    uint32_t count, line_count, long_token_count;
    uint32_t page_count : 30;
    bool is_test : 1, has_open_mark : 1;
} source_card;

typedef LIST(const akin_file *) file_list;
/* Where each task starts, and the last one's end. */
typedef LIST(uint32_t) task_starts;

typedef struct {
    const akin_options *options;
    uint32_t least_tokens, least_lines; /* As in a source_set. */
    size_t count;
    const akin_file **files;
    source_card *cards;
    size_t tokens;                    /* Of all. */
    size_t largest_file, batch_bytes; /* Of text. */
    task_starts batches;
    stage *lexed;
} shelf;

/* Each returns false if the work has failed. Either way the caller clears it. */

/* One source for each file of the collection, in its order. */
bool shelf_read(shelf *out, const akin_collection *collection,
                const akin_duplicates_options *wanted, const akin_options *options);
/* Takes `files.at`. The sizes are those of `wanted`. */
bool shelf_read_files(shelf *out, file_list files, const akin_duplicates_options *wanted,
                      const akin_options *options);
void shelf_clear(shelf *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shelf, shelf_clear)

/* Cuts items into tasks of about `share` in weight. Call it for each item in turn. `filled` starts
 * at `share`. */
static inline void cut_before(task_starts *starts, uint32_t item, size_t weight, size_t *filled,
                              size_t share) {
    if (*filled >= share) *list_push(starts) = item, *filled = 0;
    *filled += weight;
}
