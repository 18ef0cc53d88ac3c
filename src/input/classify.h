#pragma once
#include "input/draft.h"

typedef enum { FILE_IS_SOURCE, FILE_MAY_BE_SOURCE, FILE_IS_OTHER } file_class;

/* Fills in what a file's name says of it; for FILE_IS_OTHER, that is its `problem`. */
file_class classify_file(draft_file *file, const draft *d, const source *from, const char *path,
                         const char *name);

/* The most bytes that are read of it. */
static inline size_t file_limit(const draft_file *file) {
    return file->is_notebook ? DOCUMENT_LIMIT : file->language ? FILE_LIMIT : GUESS_LIMIT;
}
