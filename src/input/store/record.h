/* A submission as an index stores it. All else in the index follows from these. */
#pragma once
#include "input/store/snippet.h"
#include "input/store/store.h"

typedef struct {
    akin_submission about;
    snippet_facts snippet;
    const char *place; /* Where it came from. No two records have the same. */
    const char **file_places;
    const char *student_id;
    const char *download; /* If only a name tells who its student is; else NULL. */
    /* Of the start of its files' paths: the input, and that with the folders that only wrap it. */
    size_t root_length, wrapper_length;
} record;

/* A spelling that does not depend on the working folder. `member`, unless NULL, names a part of
 * what is at `path`. The caller frees it. */
char *place_of(const char *path, const char *member);

/* Of all but its places and those lengths. */
uint64_t record_digest(const record *r);
void record_insert(store *s, const record *r, uint64_t digest);

/* Lends each record to `visit`, the newest first. Fails at one that is not as it was stored. */
void records_visit(store *s, void (*visit)(const record *, void *context), void *context);

/* The language and the code in two columns, which `out` borrows. False if they are not sound. */
bool file_from_row(akin_file *out, store *s, sqlite3_stmt *row, int first_column);
