/* A file of pairs, cut into cells. labels.c finds out what the cells mean. */
#pragma once
#include "input/table.h"

#include <akin/akin.h>

typedef struct {
    const char *names[2], *label; /* "" where a cell is missing. */
    size_t line;
} pair_row;

struct akin_pair_file {
    char *path;
    LIST(pair_row) rows; /* Those that are not blank. */
    table table;
    GHashTable *keys; /* Of the names. */
};

/* What the spellings of a name have in common: no "./" before it, no "/" after it, and composed
 * accents. The caller frees it. */
char *name_key(const char *name);

/* Whether a row holds this name. */
bool pair_file_names(const akin_pair_file *file, const char *name);
