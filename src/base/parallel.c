#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>

enum { STACK_BYTES = 8 << 20, MOST_THREADS = 256 };

typedef struct {
    const parallel_loop *loop;
    const akin_options *options;
    atomic_size_t next;
    pthread_mutex_t progress_lock;
    size_t done;
} team;

static void report_one_done(team *t) {
    if (!t->loop->stage || !t->options || !t->options->progress) return;
    pthread_mutex_lock(&t->progress_lock);
    t->options->progress(t->loop->stage, ++t->done, t->loop->count, t->options->progress_context);
    pthread_mutex_unlock(&t->progress_lock);
}

static void *work(void *argument) {
    team *t = argument;
    const parallel_loop *loop = t->loop;
    void *scratch = loop->begin ? loop->begin(loop->context) : NULL;
    for (size_t i; (i = atomic_fetch_add(&t->next, 1)) < loop->count;) {
        loop->each(loop->context, scratch, i);
        report_one_done(t);
    }
    if (loop->end) loop->end(scratch);
    return NULL;
}

size_t parallel_jobs(const akin_options *options) {
    return MIN(options && options->jobs ? options->jobs : g_get_num_processors(), MOST_THREADS);
}

void parallel_run(const parallel_loop *loop, const akin_options *options) {
    size_t jobs = MIN(parallel_jobs(options), loop->count);
    team t = {.loop = loop, .options = options, .progress_lock = PTHREAD_MUTEX_INITIALIZER};

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_t threads[MOST_THREADS];
    size_t started = 0;
    /* The caller works too, so a thread that cannot start only costs time. */
    while (started + 1 < jobs && pthread_create(&threads[started], &attributes, work, &t) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(&t);
    while (started) pthread_join(threads[--started], NULL);
}
