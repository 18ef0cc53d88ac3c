/* One stage writes the seeds of some sources in the order of their buckets. The next gathers each
 * bucket and sorts it within the cache, so that those of one shape lie together, and the most alike
 * of them side by side. */
#include "compare/fragments/seeds.h"

#include "base/label.h"
#include "represent/source/errand.h"
#include "shards/sizes.h"

enum {
    LONGEST_SEED = 24,
    FURTHER = 40,
    BUCKET_BITS = 8,
    BUCKETS = 1 << BUCKET_BITS,
    DIGIT_BITS = 12,
    SEED_REACH = 3, /* A seed is compared with this many on each side of it. */
    RARE_SHAPE = 4, /* Seeds of a shape that has fewer are compared however they go on. */
};

typedef struct {
    uint32_t shape;   /* A hash that consistent renaming leaves unchanged. */
    uint16_t text;    /* A hash of the same tokens as they are spelled. */
    uint16_t further; /* Like `shape`, of more tokens. */
    uint32_t turn;
    uint32_t token : 31;
    bool is_reported : 1;
} seed;

typedef LIST(seed) seed_list;

typedef struct {
    const turn_order *turns;
    const reported_code *reported;
    uint32_t length;
    stage *seeded;    /* Each summary says where its buckets start, and their end. */
    size_t gatherers; /* The tasks of the second stage. */
} seeding;

uint32_t seed_length(const shelf *from) { return CLAMP(from->least_tokens / 2, 1, LONGEST_SEED); }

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

static void seed_sources(void *context, const errand *e) {
    const seeding *job = context;
    seed_list found = {0};
    for (uint32_t turn = e->first; turn < e->end; turn++) {
        uint32_t index = job->turns->sources.at[turn];
        const source *s = source_at(e->sources, index);
        uint64_t family = mix(0, g_str_hash(s->lang->about.family));
        for (uint32_t i = 0; i < s->count; i = statement_end(s, i)) {
            if (!starts_seed(s, i, job->length)) continue;
            seed next = seed_at(s, i, job->length, family);
            next.turn = turn;
            next.is_reported = reported_class(job->reported, index, i);
            *list_push(&found) = next;
        }
    }
    seed *seeds = g_new(seed, found.count);
    uint32_t *first = g_new(uint32_t, BUCKETS + 1);
    sort_by_digit(seeds, found.at, found.count, 32 - BUCKET_BITS, BUCKET_BITS, first);
    shard_summarise(e->out, first, (BUCKETS + 1) * sizeof *first);
    shard_add(e->out, seeds, list_bytes(&found));
    g_free(found.at);
}

static int by_turn(const seed *x, const seed *y) {
    return ORDER(x->turn, y->turn) ?: ORDER((uint32_t)x->token, (uint32_t)y->token);
}

static int by_likeness(const void *a, const void *b) {
    const seed *x = a, *y = b;
    return ORDER(x->text, y->text) ?: ORDER(x->further, y->further) ?: by_turn(x, y);
}

static size_t bucket_size(const seeding *job, size_t bucket) {
    size_t count = 0;
    for (size_t task = 0; task < stage_count(job->seeded); task++) {
        const uint32_t *first = stage_summary(job->seeded, task).at;
        count += first[bucket + 1] - first[bucket];
    }
    return count;
}

static void gather_bucket(seed_list *all, const seeding *job, size_t bucket) {
    g_auto(part_reader) reader = {0};
    all->count = 0;
    list_reserve(all, 2 * bucket_size(job, bucket));
    for (size_t task = 0; task < stage_count(job->seeded); task++) {
        const uint32_t *first = (const uint32_t *)stage_summary(job->seeded, task).at + bucket;
        size_t count = first[1] - first[0];
        if (!count) continue;
        shard_part seeds = stage_read_range(&reader, job->seeded, task, 0, *first * sizeof(seed),
                                            count * sizeof(seed));
        list_append(all, seeds.at, count);
    }
    if (all->count < 2) return;
    uint32_t first[(1 << DIGIT_BITS) + 1];
    sort_by_digit(all->at + all->count, all->at, all->count, 0, DIGIT_BITS, first);
    sort_by_digit(all->at, all->at + all->count, all->count, DIGIT_BITS, DIGIT_BITS, first);
}

/* To those of its neighbours that are earlier or reported, and promising. */
static void add_leads(lead_list *leads, const seeding *job, const seed *own, const seed *first,
                      const seed *end) {
    bool is_rare = end - first < RARE_SHAPE;
    size_t before = leads->count;
    for (const seed *other = first; other < end; other++) {
        bool is_weak = other->text != own->text && !is_rare;
        if (is_weak && other->further != own->further) continue;
        if (other->is_reported || by_turn(other, own) < 0)
            *list_push(leads) = (lead){own->turn, own->token, job->turns->sources.at[other->turn],
                                       other->token, is_weak};
    }
    if (leads->count == before)
        *list_push(leads) = (lead){own->turn, own->token, .other = NO_SOURCE};
}

static void follow_shape(lead_list *leads, const seeding *job, seed *seeds, size_t count) {
    const task_starts *tasks = &job->turns->tasks;
    if (count > SEED_REACH + 1) qsort(seeds, count, sizeof *seeds, by_likeness);
    for (size_t i = 0; i < count; i++)
        if (!seeds[i].is_reported)
            add_leads(&leads[task_with(tasks->at, tasks->count - 1, seeds[i].turn)], job, &seeds[i],
                      seeds + i - MIN(i, SEED_REACH), seeds + MIN(i + 1 + SEED_REACH, count));
}

static void sort_buckets(void *context, G_GNUC_UNUSED void *scratch, size_t task, shard *out) {
    const seeding *job = context;
    size_t parts = stage_count(job->seeded);
    g_autofree lead_list *leads = g_new0(lead_list, parts);
    seed_list all = {0};
    for (size_t bucket = task; bucket < BUCKETS; bucket += job->gatherers) {
        gather_bucket(&all, job, bucket);
        for (size_t i = 0, end; i < all.count; i = end) {
            for (end = i + 1; end < all.count && all.at[end].shape == all.at[i].shape;) end++;
            if (end - i > 1) follow_shape(leads, job, all.at + i, end - i);
        }
    }
    g_free(all.at);
    uint32_t *counts = g_new(uint32_t, parts);
    shard_summarise(out, counts, parts * sizeof *counts);
    for (size_t i = 0; i < parts; i++) {
        counts[i] = leads[i].count;
        add_list(out, &leads[i]);
    }
}

stage *leads_find(const shelf *from, const turn_order *turns, const reported_code *reported) {
    seeding job = {turns, reported, .length = seed_length(from)};
    errand_plan plan = {"seeding",     0,
                        &job,          seed_sources,
                        &turns->tasks, sizeof(seed) * (turns->share + from->largest_file / 2)};
    g_autoptr(stage) seeded = job.seeded = errands_run(&plan, from);
    if (!seeded) return NULL;
    job.gatherers = MIN((size_t)1 << g_bit_storage(stage_count(seeded) / 4), BUCKETS);
    size_t most = 0;
    for (size_t task = 0; task < job.gatherers; task++) {
        size_t seeds = 0;
        for (size_t b = task; b < BUCKETS; b += job.gatherers) seeds += bucket_size(&job, b);
        most = MAX(most, seeds);
    }
    size_t needed = most * (2 * sizeof(seed) + 2 * SEED_REACH * sizeof(lead));
    return stage_run(
        &(stage_plan){"sorting", job.gatherers, &job, sort_buckets, .task_bytes = needed},
        from->options);
}

size_t leads_most(const stage *leads, const turn_order *turns) {
    size_t most = 0;
    for (size_t part = 0; part + 1 < turns->tasks.count; part++) {
        size_t count = 0;
        for (size_t task = 0; task < stage_count(leads); task++)
            count += ((const uint32_t *)stage_summary(leads, task).at)[part];
        most = MAX(most, count);
    }
    return most;
}
