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
enum { BATCH = 32 }; /* Sources that are seeded together. */

typedef LIST(seed) seed_list;

typedef struct {
    seed *seeds;
    uint32_t bucket_first[BUCKETS + 1];
} batch;

typedef struct {
    const source_set *sources;
    const uint32_t *order;
    uint32_t length;
    batch *batches;
    size_t batch_count;
    seed_list buckets[BUCKETS];
} seeding;

static bool starts_seed(const source *s, uint32_t i, uint32_t length) {
    akin_quiet_rule rule = source_rule(s, i);
    if (i + length > s->count || shape_closes(s->shapes[i])) return false;
    return !rule || (rule == AKIN_QUIET_DECLARATIONS && !source_rule(s, statement_end(s, i)));
}

/* A hash of 16 shapes from `offset` after token `i`, but none from `to` on. A use of
 * a name before token `i` does not count, as it may lie outside the copy. */
static uint64_t hash_shapes(const source *s, uint32_t i, uint8_t offset, uint8_t to) {
    bytes shapes = bytes_at(s->shapes + i + offset),
          place = (bytes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + offset;
    byte_halves kept =
        (byte_halves)(shapes &
                      (bytes)(((shapes >= SHAPE_NUMBER) | (shapes <= place)) & (place < to)));
    return mix(mix(offset, kept[0]), kept[1]);
}

static seed seed_at(const source *s, uint32_t i, uint8_t length, uint64_t family) {
    return (seed){
        .shape = hash_shapes(s, i, 0, length) + hash_shapes(s, i, 16, length) + family,
        .text = XXH3_64bits(s->labels + i, length * sizeof *s->labels),
        .further = hash_shapes(s, i, length, length * FURTHER / LONGEST_SEED),
        .token = i,
        .is_reported = s->marks[i] & MARK_REPORTED,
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
    index = job->batch_count - 1 - index; /* The largest first, so that threads end together. */
    seed_list *found = scratch;
    found->count = 0;
    for (size_t n = index * BATCH; n < MIN((index + 1) * BATCH, job->sources->count); n++) {
        const source *s = &job->sources->at[job->order[n]];
        uint64_t family = mix(0, g_str_hash(s->lang->about.family));
        for (uint32_t i = 0; i < s->count; i = statement_end(s, i)) {
            if (!starts_seed(s, i, job->length)) continue;
            seed next = seed_at(s, i, job->length, family);
            next.turn = n;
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
    if (x->turn != y->turn) return x->turn < y->turn ? -1 : 1;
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
    const seed *sorted = index->sorted;
    for (size_t i = 0; i < index->count; i++) first[sorted[i].turn] += !sorted[i].is_reported;
    for (size_t s = 1; s <= sources; s++) first[s] += first[s - 1];
    index->places = g_new(seed_place, first[sources] + 1);
    for (size_t i = 0; i < index->count; i++)
        if (!sorted[i].is_reported)
            index->places[--first[sorted[i].turn]] = (seed_place){sorted[i].token, i};
}

static int by_size(const void *a, const void *b, void *sources) {
    const source *x = (source *)sources + *(const uint32_t *)a,
                 *y = (source *)sources + *(const uint32_t *)b;
    if (x->count != y->count) return x->count < y->count ? -1 : 1;
    return memcmp(x->labels, y->labels, x->count * sizeof *x->labels);
}

seed_index seeds_index(const source_set *sources, const akin_options *options) {
    seed_index index = {.length = CLAMP(sources->least_tokens / 2, 1, LONGEST_SEED)};
    index.order = g_new(uint32_t, sources->count);
    for (size_t i = 0; i < sources->count; i++) index.order[i] = i;
    g_qsort_with_data(index.order, (int)sources->count, sizeof *index.order, by_size, sources->at);
    seeding job = {sources, index.order, index.length,
                   .batch_count = (sources->count + BATCH - 1) / BATCH};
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
    g_free(index->order);
    g_free(index->sorted);
    g_free(index->places);
    g_free(index->first);
}
