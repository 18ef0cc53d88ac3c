#include "team.h"

#include <pthread.h>

enum { MOST_RANKS = 8 };

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t has_met;
    unsigned size, waiting, meetings;
    uint32_t greatest, agreed;
} meeting;

static uint32_t agree(uint32_t value, void *context) {
    meeting *m = context;
    pthread_mutex_lock(&m->lock);
    unsigned own = m->meetings;
    m->greatest = MAX(m->greatest, value);
    if (++m->waiting == m->size) {
        m->agreed = m->greatest;
        m->greatest = m->waiting = 0;
        m->meetings++;
        pthread_cond_broadcast(&m->has_met);
    }
    while (m->meetings == own) pthread_cond_wait(&m->has_met, &m->lock);
    value = m->agreed;
    pthread_mutex_unlock(&m->lock);
    return value;
}

typedef struct {
    shared_job *job;
    void *context;
    akin_team team;
    size_t memory;
    bool is_done;
    char *text;
    akin_work_tally tally;
} member;

static void *take_part(void *argument) {
    member *m = argument;
    akin_options options = {.jobs = m->team.size == 2 ? 2 : 1};
    akin_work_options work = {m->memory, "work", "test", true, &m->team};
    akin_error err;
    if (akin_work_new(&options.work, &work, &err)) {
        m->text = g_strdup(err.message);
        return NULL;
    }
    m->text = m->job(&options, m->team.rank, m->context);
    m->tally = akin_work_count(options.work);
    akin_work_free(options.work, m->is_done);
    return NULL;
}

char *run_in_team(shared_job *job, void *context, unsigned size, size_t memory, bool is_done,
                  akin_work_tally *tally) {
    meeting place = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .size = size};
    member members[MOST_RANKS] = {0};
    pthread_t threads[MOST_RANKS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    for (unsigned i = 0; i < size; i++) {
        members[i] = (member){job, context, {i, size, agree, &place}, memory, .is_done = is_done};
        assert_int_equal(pthread_create(&threads[i], &attributes, take_part, &members[i]), 0);
    }
    pthread_attr_destroy(&attributes);
    akin_work_tally sum = {0};
    for (unsigned i = 0; i < size; i++) {
        pthread_join(threads[i], NULL);
        if (i) g_free(members[i].text);
        akin_work_tally own = members[i].tally;
        sum = (akin_work_tally){sum.made + own.made, sum.resumed + own.resumed,
                                sum.bytes_written + own.bytes_written,
                                sum.bytes_read + own.bytes_read};
    }
    if (tally) *tally = sum;
    return members[0].text;
}

char *assert_same_when_shared(shared_job *job, void *context) {
    char *plain = job(&(akin_options){0}, 0, context);
    akin_work_tally first, second;
    g_autofree char *by_two = run_in_team(job, context, 2, 0, false, &first);
    assert_string_equal(by_two, plain);
    assert_true(first.bytes_read > 0);
    g_autofree char *resumed = run_in_team(job, context, 1, 0, true, &second);
    assert_string_equal(resumed, plain);
    assert_true(second.resumed > 0 && second.made < first.made);
    g_autofree char *by_three = run_in_team(job, context, 3, 0, true, NULL);
    assert_string_equal(by_three, plain);
    g_autofree char *limited = run_in_team(job, context, 1, (size_t)160 << 20, true, NULL);
    assert_string_equal(limited, plain);
    g_autoptr(GDir) left = g_dir_open("work", 0, NULL);
    assert_null(g_dir_read_name(left));
    return plain;
}

char *report_in_team(const akin_result *result, const akin_options *options, unsigned rank,
                     akin_format format) {
    akin_work_leave(options->work);
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!rank) akin_result_write(result, stream, &(akin_report_options){.format = format}, NULL);
    fclose(stream);
    return text;
}
