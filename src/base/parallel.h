/* The one way that akin uses threads: a loop whose iterations are independent. */
#pragma once
#include <akin/akin.h>

typedef struct {
    const char *stage; /* Its name in progress reports; NULL for none. */
    size_t count;
    void *context;
    /* `scratch` is what `begin` returned on this thread, or NULL. */
    void (*each)(void *context, void *scratch, size_t index);
    void *(*begin)(void *context); /* Optional, with `end`: once on each thread. */
    void (*end)(void *scratch);
} parallel_loop;

/* How many threads `options`, which may be NULL, ask for. */
size_t parallel_jobs(const akin_options *options);

/* Runs every index once, in no fixed order, on `options->jobs` threads. `options` may be NULL. */
void parallel_run(const parallel_loop *loop, const akin_options *options);
