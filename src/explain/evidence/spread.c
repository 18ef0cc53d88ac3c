/* Two stages: batches of programs count their keys and deal them into buckets by their top bits,
 * and each bucket adds up its counts into a hash table. */
#include "explain/evidence/spread.h"

#include "base/holders.h"
#include "explain/evidence/tiles.h"
#include "input/collection.h"
#include "shards/lists.h"
#include "shards/sizes.h"

enum { BATCH_FACTOR = 60, BYTES_A_TOKEN = 80 };

struct spread {
    stage *tables; /* Each summary is the slots of a numbering, with counts for numbers. */
};

typedef struct {
    const cohort *cohort;
    const held_program *programs;
    void (*add_more)(key_list *keys, const program *p);
    uint32_t least;
    LIST(size_t) starts; /* Of the batches, and the last one's end. */
    size_t count;        /* Of batches, and of buckets. */
    stage *batches;
} counting;

typedef LIST(numbered) count_list;

static size_t bucket_of(uint32_t key, size_t count) { return (uint64_t)key * count >> 32; }

static void count_program(holder_count *counts, const counting *job, held_program held) {
    g_auto(program) spare = {0};
    const program *p = cohort_borrow(&spare, job->cohort, held.submission);
    for (reading_kind kind = 0; kind < READING_COUNT; kind++) {
        reading r = reading_of(p, kind);
        holders_add(counts, held.holder, r.windows, r.window_count);
        reading_clear(&r);
    }
    key_list more = {0};
    if (job->add_more) job->add_more(&more, p);
    holders_add(counts, held.holder, more.at, more.count);
    g_free(more.at);
}

static void count_batch(void *context, G_GNUC_UNUSED void *scratch, size_t batch, shard *out) {
    const counting *job = context;
    holder_count counts = {0};
    for (size_t i = job->starts.at[batch]; i < job->starts.at[batch + 1]; i++)
        count_program(&counts, job, job->programs[i]);
    g_autofree count_list *buckets = g_new0(count_list, job->count);
    for (size_t i = 0; counts.held.count && i <= counts.hashes.mask; i++) {
        numbered slot = counts.hashes.slots[i];
        if (!slot.hash) continue;
        *list_push(&buckets[bucket_of(slot.hash, job->count)]) =
            (numbered){slot.hash, counts.held.at[slot.number].count};
    }
    holders_clear(&counts);
    for (const count_list *b = buckets; b < buckets + job->count; b++)
        shard_add(out, b->at, b->count * sizeof *b->at);
}

static void add_count(numbering *sums, numbered key) {
    numbered *slot = numbering_find(sums, key.hash);
    sums->count += !slot->hash;
    *slot = (numbered){key.hash, slot->number + key.number};
}

static void sum_bucket(void *context, G_GNUC_UNUSED void *scratch, size_t bucket, shard *out) {
    const counting *job = context;
    count_list all = {0};
    list_append_parts(&all, job->batches, bucket);
    numbering sums = {0}, kept = {0};
    numbering_reserve(&sums, all.count);
    for (size_t i = 0; i < all.count; i++) add_count(&sums, all.at[i]);
    size_t count = 0;
    for (size_t i = 0; i <= sums.mask; i++)
        if (sums.slots[i].number >= job->least) all.at[count++] = sums.slots[i];
    numbering_reserve(&kept, count);
    for (size_t i = 0; i < count; i++) add_count(&kept, all.at[i]);
    g_free(sums.slots);
    g_free(all.at);
    shard_summarise(out, kept.slots, (kept.mask + 1) * sizeof *kept.slots);
}

spread *spread_new(const cohort *c, const holding_list *programs,
                   void (*add_more)(key_list *keys, const program *p), uint32_t least,
                   const akin_options *options) {
    counting job = {c, programs->at, add_more, .least = least};
    size_t total = 0;
    for (size_t i = 0; i < programs->count; i++)
        total += c->programs[job.programs[i].submission].code_tokens;
    size_t share = task_share(total, BATCH_FACTOR);
    for (size_t i = 0, filled = share; i < programs->count; i++) {
        if (filled >= share && (!i || job.programs[i].holder != job.programs[i - 1].holder)) {
            *list_push(&job.starts) = i;
            filled = 0;
        }
        filled += c->programs[job.programs[i].submission].code_tokens;
    }
    job.count = job.starts.count;
    *list_push(&job.starts) = programs->count;

    /* About one token in ten starts a window that is kept, at some twenty bytes each. */
    work_reserve(options, 2 * total);
    collection_note(c->collection, options);
    work_note(options, (uint64_t[]){least, add_more != NULL}, 2 * sizeof(uint64_t));
    stage_plan plan = {"counting", job.count, &job, count_batch,
                       .task_bytes = BYTES_A_TOKEN * share};
    job.batches = stage_run(&plan, options);
    plan.each = sum_bucket;
    spread *made = g_new(spread, 1);
    made->tables = job.batches && job.count ? stage_run(&plan, options) : NULL;
    stage_spend(job.batches);
    g_free(job.starts.at);
    return made;
}

void spread_free(spread *s) {
    if (s) stage_spend(s->tables);
    g_free(s);
}

uint32_t spread_of(const spread *s, uint32_t key) {
    if (!s->tables) return 0;
    shard_part slots = stage_summary(s->tables, bucket_of(key, stage_count(s->tables)));
    numbering table = {(numbered *)slots.at, .mask = slots.size / sizeof(numbered) - 1};
    return numbering_find(&table, key)->number;
}
