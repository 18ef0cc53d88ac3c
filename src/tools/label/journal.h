/* A file of JSON lines that only grows. A line that was added survives a kill or a power cut, and
 * one that was cut short does no harm. */
#pragma once
#include <akin/base.h>
#include <jansson.h>
#include <sys/types.h>

typedef struct {
    char *path;
    int descriptor;
    off_t size;      /* Of the lines that count. */
    off_t torn;      /* What follows them. */
    bool is_unended; /* The last of them lacks its line end. */
} journal;

/* Returns what is wrong with a line, or NULL. `line` is NULL if it is no JSON. */
typedef const char *line_reader(void *context, json_t *line);

/* Reads each line that is not blank. `heading` starts a new file. Whatever the outcome, the caller
 * closes the journal. */
akin_status journal_open(journal *j, const char *path, bool to_add, const char *heading,
                         line_reader *read, void *context, akin_error *err);
/* Returns once the line is on disk. On failure it is not in the file. */
akin_status journal_add(journal *j, const char *line, akin_error *err);
void journal_close(journal *j);
