/* A source that is not in memory is read whole, unless it is so large that mapping costs less. */
#include "represent/source/errand.h"

#include "shards/paging.h"
#include "shards/sizes.h"

enum { LARGEST_READ = 256 << 10, SHARE_FACTOR = 6, LEAST_SHARE = 64 };

typedef struct {
    source source;
    uint32_t index;
    uint64_t time; /* Of its last use; 0 if it had none. */
    void *buffer;
    size_t capacity;
} loan;

struct loans {
    source_set sources; /* Which lends from these. */
    const shelf *shelf;
    part_reader reader;
    uint64_t time;
    loan at[MOST_LOANS];
};

/* The loan keeps the reader's buffer, and gives its own in return. */
static const void *read_into(loan *to, part_reader *r, const stage *lexed, size_t batch,
                             size_t index) {
    const void *block = stage_read(r, lexed, batch, index).at;
    if (block != r->buffer) return block;
    part_reader before = *r;
    r->buffer = to->buffer, r->capacity = to->capacity;
    to->buffer = before.buffer, to->capacity = before.capacity;
    return block;
}

static bool is_mapped(const source *s) { return source_size(s) > LARGEST_READ; }

/* At both ends of a loan, as its pages may come and go in between. */
static void touch(const loan *l) {
    if (is_mapped(&l->source)) paging_touch(l->source.labels, source_size(&l->source));
}

static void lend(struct loans *l, loan *to, uint32_t index) {
    const shelf *s = l->shelf;
    source_card card = s->cards[index];
    touch(to);
    to->index = index;
    to->source = (source){s->files[index],
                          language_load(s->files[index]->language),
                          card.count,
                          .line_count = card.line_count,
                          .long_token_count = card.long_token_count,
                          .page_count = card.page_count,
                          .is_test = card.is_test,
                          .has_open_mark = card.has_open_mark};
    size_t batch = task_with(s->batches.at, s->batches.count - 1, index);
    size_t part = index - s->batches.at[batch];
    const void *block = is_mapped(&to->source) ? stage_map(s->lexed, batch, part).at
                                               : read_into(to, &l->reader, s->lexed, batch, part);
    source_lay_out(&to->source, (void *)block);
    touch(to);
}

const source *source_borrow(struct loans *l, uint32_t index) {
    loan *found = l->at, *oldest = found;
    for (; found < l->at + MOST_LOANS && (found->index != index || !found->time); found++)
        if (found->time < oldest->time) oldest = found;
    if (found == l->at + MOST_LOANS) lend(l, found = oldest, index);
    found->time = ++l->time;
    return &found->source;
}

typedef struct {
    const errand_plan *plan;
    const shelf *shelf;
    size_t share;
} dealing;

static void *begin_loans(void *context) {
    const shelf *s = ((const dealing *)context)->shelf;
    struct loans *l = g_new0(struct loans, 1);
    l->sources = (source_set){NULL, s->count, s->least_tokens, s->least_lines, l};
    l->shelf = s;
    return l;
}

static void end_loans(void *scratch) {
    struct loans *l = scratch;
    for (size_t i = 0; i < MOST_LOANS; i++) {
        touch(&l->at[i]);
        g_free(l->at[i].buffer);
    }
    part_reader_clear(&l->reader);
    g_free(l);
}

static void run_errand(void *context, void *scratch, size_t task, shard *out) {
    const dealing *job = context;
    const errand_plan *plan = job->plan;
    errand e = {&((struct loans *)scratch)->sources, task, task * job->share,
                MIN((task + 1) * job->share, plan->count), out};
    if (plan->starts) e.first = plan->starts->at[task], e.end = plan->starts->at[task + 1];
    plan->each(plan->context, &e);
}

size_t errand_share(size_t count) { return MAX(task_share(count, SHARE_FACTOR), LEAST_SHARE); }

stage *errands_run(const errand_plan *plan, const shelf *from) {
    dealing job = {plan, from, errand_share(plan->count)};
    size_t tasks =
        plan->starts ? plan->starts->count - 1 : (plan->count + job.share - 1) / job.share;
    size_t needed = plan->task_bytes + (size_t)MOST_LOANS * LARGEST_READ;
    return stage_run(&(stage_plan){plan->name, tasks, &job, run_errand, begin_loans, end_loans,
                                   .task_bytes = needed},
                     from->options);
}

size_t reserve_summaries(const stage *s, const shelf *from) {
    size_t size = 0;
    for (size_t task = 0; task < stage_count(s); task++) size += stage_summary(s, task).size;
    bool fits = work_reserve(from->options, 2 * size);
    work_release(from->options, size);
    return fits ? size : 0;
}

void summarise_counts(shard *out, size_t first, size_t second) {
    size_t counts[] = {first, second};
    shard_summarise(out, g_memdup2(counts, sizeof counts), sizeof counts);
}

size_t total_count(const stage *s, size_t index) {
    size_t sum = 0;
    for (size_t task = 0; task < stage_count(s); task++) sum += task_count(s, task, index);
    return sum;
}
