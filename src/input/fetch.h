/* Reads the bytes of many files at once, on disk or in archives. */
#pragma once
#include "base/list.h"
#include "input/entry.h"

#include <akin/akin.h>

typedef struct {
    entry *entry;   /* NULL if there is nothing to read. */
    size_t limit;   /* Of a larger file, only the start is read. */
    bool only_text; /* So too of one that starts as a binary file does. */
    void *item;     /* The caller's. */

    GString *bytes; /* The caller frees them. NULL if the entry has gained a problem. */
    bool is_too_large, is_binary, starts_run;
} request;

typedef LIST(request) request_list;

/* Fills in each request and then calls `then` on the same thread. It reorders them. */
void fetch(request_list *requests, void (*then)(request *), const akin_options *options);

/* The same in steps, for a loop of the caller's. A run is a row of requests that one thread must
 * take in turn. The list has the start of each, and then the end. */
typedef LIST(size_t) fetch_runs;

/* Reorders the requests, in a way that only their order and their archives decide. */
fetch_runs fetch_arrange(request_list *requests);
/* A thread's scratch, as in a parallel_loop. */
void *fetch_begin(void *context);
void fetch_end(void *scratch);
void fetch_one(request *r, void *scratch);
