#include "compare/copied/profiles.h"

#include "base/vector.h"
#include "compare/copied/ballots.h"

#include <math.h>

/* Two profiles are merged so many features at a time. */
enum { LANES = 8 };

static inline const uint8_t *weights_of(const profile *p) {
    return (const uint8_t *)(p->hashes + p->starts[VIEW_COUNT]);
}

VECTORISED overlap overlap_of(const profile *a, const profile *b) {
    typedef uint32_t lanes
        __attribute__((vector_size(LANES * sizeof(uint32_t)), aligned(4), may_alias));
    const uint8_t *weights = weights_of(a);
    overlap both = {0};
    for (view v = 0; v < VIEW_COUNT; v++) {
        lanes sums = {0}, counts = {0};
        size_t i = a->starts[v], k = b->starts[v];
        while (i < a->starts[v + 1] && k < b->starts[v + 1]) {
            const uint32_t *x = a->hashes + i, *y = b->hashes + k;
            lanes own = *(const lanes *)x, hits = {0}, worth;
            for (int n = 0; n < LANES; n++) worth[n] = weights[i + n];
            for (int n = 0; n < LANES; n++) hits |= (lanes)(own == y[n]);
            sums += hits & worth;
            counts -= hits & (lanes)(worth != 0);
            i += x[LANES - 1] <= y[LANES - 1] ? LANES : 0;
            k += y[LANES - 1] <= x[LANES - 1] ? LANES : 0;
        }
        for (int n = 0; n < LANES; n++) {
            both.in[v].weight += sums[n];
            both.in[v].count += counts[n];
        }
    }
    return both;
}

typedef struct {
    const layout *layout;
    const stage *columns, *weighed;
} writing;

/* What one set has in one view. */
typedef struct {
    uint32_t listed, common, total; /* Features, features, and the weight of the listed. */
} measure;

typedef struct {
    uint32_t hash;
    uint16_t place;
    uint8_t weight;
} listing;

typedef struct {
    size_t size;       /* Of the block. */
    measure *measures; /* By view, then place. */
    LIST(listing) listings;
    size_t ends[VIEW_COUNT]; /* Of each view's listings. */
} draft;

static void add_column(draft *d, view v, column from, const uint8_t *weights) {
    list_reserve(&d->listings, d->listings.count + from.count + 1);
    listing *end = d->listings.at + d->listings.count;
    for (size_t i = 0; i < from.count; i++) {
        measure *m = &d->measures[v * d->size + from.places[i]];
        bool is_listed = is_shared(weights[i]);
        *end = (listing){from.hashes[i] >> 1, from.places[i], weights[i]};
        end += is_listed;
        m->listed += is_listed;
        m->common += !weights[i];
        m->total += is_listed * weights[i];
    }
    d->ends[v] = d->listings.count = end - d->listings.at;
}

/* Without its features. */
static profile *add_profile(shard *out, const draft *d, size_t place, const set_sizes *sizes) {
    profile head = {0};
    for (view v = 0; v < VIEW_COUNT; v++) {
        measure m = d->measures[v * d->size + place];
        uint64_t all = sizes->distinct[v], weighty = all - m.common;
        float share = all ? sizes->per_member[v] / (float)all : 0;
        head.totals[v] = (float)(m.total + FULL_WEIGHT * (weighty - m.listed)) * share;
        head.counts[v] = (float)weighty * share;
        head.starts[v + 1] = head.starts[v] + (m.listed + LANES - 1) / LANES * LANES;
    }
    size_t count = head.starts[VIEW_COUNT], size = sizeof head + count * (sizeof(uint32_t) + 1);
    profile *p = g_malloc(size);
    *p = head;
    memset(p->hashes, UINT8_MAX, count * sizeof(uint32_t));
    memset(p->hashes + count, 0, count);
    shard_add(out, p, size);
    return p;
}

static void fill_profiles(const GPtrArray *profiles, const draft *d) {
    typedef struct {
        uint32_t *hash;
        uint8_t *weight;
    } cursor;
    g_autofree cursor *cursors = g_new0(cursor, d->size);
    const listing *next = d->listings.at;
    for (view v = 0; v < VIEW_COUNT; v++) {
        for (size_t place = 0; place < d->size; place++) {
            profile *p = profiles->pdata[place];
            cursors[place] =
                (cursor){p->hashes + p->starts[v], (uint8_t *)weights_of(p) + p->starts[v]};
        }
        for (const listing *end = d->listings.at + d->ends[v]; next < end; next++) {
            *cursors[next->place].hash++ = next->hash;
            *cursors[next->place].weight++ = next->weight;
        }
    }
}

static profile_note note_of(const profile *p, const set_sizes *sizes) {
    float total = FULL_WEIGHT;
    for (view v = 0; v < VIEW_COUNT; v++) total += is_voter(v) ? p->totals[v] : 0;
    return (profile_note){1 / sqrtf(total),
                          p->counts[VIEW_PHRASES] < 0.15F * sizes->per_member[VIEW_PHRASES]};
}

static void write_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const writing *job = context;
    const layout *l = job->layout;
    g_auto(part_reader) own = {0}, others = {0};
    draft d = {.size = block_size(l, block)};
    d.measures = g_new0(measure, VIEW_COUNT * d.size);
    for (size_t bucket = 0; bucket < l->bucket_count; bucket++) {
        column from = read_column(&own, job->columns, block, bucket);
        add_column(&d, view_of_bucket(l, bucket), from,
                   from.count ? read_weights(&others, job->weighed, block, bucket) : NULL);
    }
    const set_sizes *sizes = read_sizes(&own, job->columns, block);
    g_autoptr(GPtrArray) profiles = g_ptr_array_sized_new(d.size);
    profile_note *notes = g_new(profile_note, d.size);
    for (size_t place = 0; place < d.size; place++) {
        profile *made = add_profile(out, &d, place, &sizes[place]);
        notes[place] = note_of(made, &sizes[place]);
        g_ptr_array_add(profiles, made);
    }
    shard_summarise(out, notes, d.size * sizeof *notes);
    fill_profiles(profiles, &d);
    g_free(d.measures);
    g_free(d.listings.at);
}

stage *write_profiles(const layout *l, const stage *columns, const stage *weighed,
                      const akin_options *options) {
    return for_each_block(l, "profiling", &(writing){l, columns, weighed}, write_block, options);
}
