/* The tables that follow from the stored files and a model. Entries are numbered in blocks, and
 * each block has its briefs in one blob, and a list of postings for each word. */
#pragma once
#include "compare/search/entries.h"
#include "input/store/store.h"

enum { BLOCK_ENTRIES = 1 << 14 };

typedef struct __attribute__((packed)) {
    uint16_t slot; /* The entry's place in its block. */
    uint8_t weight;
} posting;

/* The id of a block, which a column holds. 0, and a failure, if no block can have it. */
static inline int64_t block_id_in(store *s, sqlite3_stmt *row, int column) {
    int64_t id = sqlite3_column_int64(row, column);
    if (id >= 0 && id <= INT32_MAX) return id;
    store_fail_as_damaged(s);
    return 0;
}

static inline int64_t word_id(int64_t block, uint32_t stem) {
    return (int64_t)((uint64_t)block << 32 | stem);
}

bool derived_are_current(store *s, const model *m);

/* Derives the entries of the files whose id is above `done`, or of all if they are not current. */
void derived_update(store *s, const model *m, int64_t done, const akin_options *options);

typedef LIST(int64_t) id_list;

/* Deletes a submission with its files and entries, and appends the entries' ids to `gone`. */
void delete_submission(store *s, int64_t id, id_list *gone);
/* Takes those entries out of their blocks, and releases the list. */
void derived_erase(store *s, id_list *gone);
