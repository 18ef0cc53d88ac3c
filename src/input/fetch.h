/* Reads the bytes of many files at once, on disk or in archives. */
#pragma once
#include "base/list.h"
#include "input/entry.h"

#include <akin/akin.h>

typedef struct {
    entry *entry;   /* NULL to have `then` called all the same. */
    size_t limit;   /* Of a larger file, only the start is read. */
    bool only_text; /* So too of one that starts as a binary file does. */
    void *item;     /* The caller's. */

    GString *bytes; /* The caller frees them. NULL if the entry has gained a problem. */
    bool is_too_large, is_binary;
} request;

typedef LIST(request) request_list;

/* Fills in each request and then, unless NULL, calls `then` on the same thread. It reorders them.
 * `stage` and `options` are as for parallel_run. */
void fetch(request_list *requests, void (*then)(request *), const char *stage,
           const akin_options *options);
