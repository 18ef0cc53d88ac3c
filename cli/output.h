/* Where a report goes. A regular file is replaced in one step, so a failed run leaves it whole.
 * The calls that return a bool print the error when they return false. */
#pragma once
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    const char *name; /* As the user gave it. */
    FILE *stream;     /* For a regular file, NULL until output_begin. */
    char *target;     /* The regular file to replace, or NULL. */
    bool is_private;  /* A new file is for its owner alone. */
    bool exists;      /* The target does, and this is its status: */
    struct stat status;
    bool is_committed;
} output;

/* Finds out whether `name` can be written, and leaves no trace. NULL or "-" is standard output. */
bool output_prepare(output *o, const char *name);
/* False if the report would replace the file at `input`. */
bool output_spares(const output *o, const char *input);
/* Also where neither exists yet. `other` may be NULL. */
bool is_same_place(const char *path, const char *other);
bool output_begin(output *o);
bool output_commit(output *o);
/* Discards whatever was not committed. */
void output_clear(output *o);
