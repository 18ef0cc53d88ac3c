/* Each source writes its seeds in the order of their buckets. Each bucket is then gathered and
 * sorted within the cache, and keeps only the shapes that occur twice. */
#include "duplicates/seeds.h"

#include "base/label.h"
#include "base/parallel.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SEED = 24,
    FURTHER = 40,
    BUCKET_BITS = 8,
    BUCKETS = 1 << BUCKET_BITS,
    DIGIT_BITS = 12
};
enum { BATCH = 64 }; /* Sources that are seeded together. */

typedef LIST(seed) seed_list;

typedef struct {
    seed *seeds;
    uint32_t bucket_first[BUCKETS + 1];
} batch;

typedef struct {
    const source_set *sources;
    uint32_t length;
    batch *batches;
    size_t batch_count;
    seed_list buckets[BUCKETS];
} seeding;

static bool starts_seed(const source *s, uint32_t i, uint32_t length) {
    akin_quiet_rule rule = source_rule(s, i);
    if (rule && rule != AKIN_QUIET_DECLARATIONS) return false;
    return !shape_closes(s->shapes[i]) && i + length <= s->count;
}

static seed seed_at(const source *s, uint32_t i, uint32_t length, uint64_t family) {
    /* A use before the seed does not count, as it may lie outside the copy. */
    uint8_t window[SOURCE_PADDING];
    for (uint8_t k = 0; k < (uint8_t)sizeof window; k++) {
        uint8_t shape = s->shapes[i + k];
        window[k] = shape < SHAPE_NUMBER && shape > k ? 0 : shape;
    }
    return (seed){
        .shape = XXH3_64bits(window, length) ^ family,
        .text = XXH3_64bits(s->labels + i, length * sizeof *s->labels),
        .further = XXH3_64bits(window, length * FURTHER / LONGEST_SEED),
        .token = i,
    };
}

/* A stable sort by `bits` bits of the shape. `first` gets where each value starts, and the end. */
static void sort_by_digit(seed *to, const seed *from, size_t count, int shift, int bits,
                          uint32_t *first) {
    uint32_t values = 1U << bits, mask = values - 1;
    memset(first, 0, (values + 1) * sizeof *first);
    for (size_t i = 0; i < count; i++) first[from[i].shape >> shift & mask]++;
    for (uint32_t v = 1; v <= values; v++) first[v] += first[v - 1];
    for (size_t i = count; i--;) to[--first[from[i].shape >> shift & mask]] = from[i];
}

static void seed_batch(void *context, void *scratch, size_t index) {
    seeding *job = context;
    seed_list *found = scratch;
    found->count = 0;
    for (size_t n = index * BATCH; n < MIN((index + 1) * BATCH, job->sources->count); n++) {
        const source *s = &job->sources->at[n];
        uint64_t family = mix(0, g_str_hash(s->lang->about.family));
        for (uint32_t i = 0; i < s->count; i = statement_end(s, i)) {
            if (!starts_seed(s, i, job->length)) continue;
            seed next = seed_at(s, i, job->length, family);
            next.source = n;
            *list_push(found) = next;
        }
    }
    batch *b = &job->batches[index];
    b->seeds = g_new(seed, found->count + 1);
    sort_by_digit(b->seeds, found->at, found->count, 32 - BUCKET_BITS, BUCKET_BITS,
                  b->bucket_first);
}

static int by_likeness(const void *a, const void *b) {
    const seed *x = a, *y = b;
    if (x->text != y->text) return x->text - y->text;
    if (x->further != y->further) return x->further - y->further;
    if (x->source != y->source) return x->source < y->source ? -1 : 1;
    return x->token < y->token ? -1 : 1;
}

static void sort_bucket(void *context, void *scratch, size_t bucket) {
    seeding *job = context;
    seed_list *all = scratch, *kept = &job->buckets[bucket];
    all->count = 0;
    for (const batch *b = job->batches; b < job->batches + job->batch_count; b++) {
        size_t count = b->bucket_first[bucket + 1] - b->bucket_first[bucket];
        list_reserve(all, 2 * (all->count + count) + 1);
        memcpy(all->at + all->count, b->seeds + b->bucket_first[bucket], count * sizeof(seed));
        all->count += count;
    }
    if (all->count < 2) return;
    uint32_t first[(1 << DIGIT_BITS) + 1];
    sort_by_digit(all->at + all->count, all->at, all->count, 0, DIGIT_BITS, first);
    sort_by_digit(all->at, all->at + all->count, all->count, DIGIT_BITS, DIGIT_BITS, first);
    size_t count = 0;
    for (size_t i = 0, end; i < all->count; i = end) {
        for (end = i + 1; end < all->count && all->at[end].shape == all->at[i].shape;) end++;
        if (end - i < 2) continue;
        if (end - i > SEED_REACH + 1) qsort(all->at + i, end - i, sizeof(seed), by_likeness);
        memmove(all->at + count, all->at + i, (end - i) * sizeof(seed));
        count += end - i;
    }
    *kept = (seed_list){g_memdup2(all->at, count * sizeof(seed)), count, count};
}

static void *seed_list_new(void *context) {
    (void)context;
    return g_new0(seed_list, 1);
}

static void seed_list_free(void *scratch) {
    g_free(((seed_list *)scratch)->at);
    g_free(scratch);
}

static void join_buckets(seed_index *index, seeding *job) {
    for (size_t b = 0; b < BUCKETS; b++) index->count += job->buckets[b].count;
    seed *to = index->sorted = g_new(seed, index->count + 1);
    for (seed_list *b = job->buckets; b < job->buckets + BUCKETS; to += b++->count) {
        if (b->count) memcpy(to, b->at, b->count * sizeof(seed));
        g_free(b->at);
    }
}

static void group_by_source(seed_index *index, size_t sources) {
    uint32_t *first = index->first = g_new0(uint32_t, sources + 1);
    index->places = g_new(seed_place, index->count + 1);
    for (size_t i = 0; i < index->count; i++) first[index->sorted[i].source]++;
    for (size_t s = 1; s <= sources; s++) first[s] += first[s - 1];
    for (size_t i = 0; i < index->count; i++)
        index->places[--first[index->sorted[i].source]] = (seed_place){index->sorted[i].token, i};
}

seed_index seeds_index(const source_set *sources, const akin_options *options) {
    seed_index index = {.length = CLAMP(sources->least_tokens / 2, 1, LONGEST_SEED)};
    seeding job = {sources, index.length, .batch_count = (sources->count + BATCH - 1) / BATCH};
    job.batches = g_new(batch, job.batch_count);
    parallel_run(
        &(parallel_loop){NULL, job.batch_count, &job, seed_batch, seed_list_new, seed_list_free},
        options);
    parallel_run(&(parallel_loop){NULL, BUCKETS, &job, sort_bucket, seed_list_new, seed_list_free},
                 options);
    for (size_t i = 0; i < job.batch_count; i++) g_free(job.batches[i].seeds);
    g_free(job.batches);
    join_buckets(&index, &job);
    group_by_source(&index, sources->count);
    return index;
}

void seeds_free(seed_index *index) {
    g_free(index->sorted);
    g_free(index->places);
    g_free(index->first);
}
