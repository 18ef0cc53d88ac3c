#include "compare/copied/rarity.h"

#include "base/radix.h"
#include "compare/copied/ballots.h"

#include <math.h>

typedef struct {
    const layout *layout;
    const stage *columns;
    float *log_limits; /* For each set: the log of common_from. */
} weighing;

typedef struct {
    uint32_t last_set;
    uint32_t students, references; /* The parties that hold it. */
    float log_limits;              /* The sum over those. */
} tally;

static tally count_holders(const weighing *job, const uint64_t *entries, size_t count) {
    const cohort *c = job->layout->cohort;
    tally feature = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t set = set_in_seat(job->layout, (seat)entries[i]);
        if (!c->has_exempt || !i || feature.last_set < c->sets[set].party) {
            ++*(c->has_exempt && c->sets[set].is_reference ? &feature.references
                                                           : &feature.students);
            feature.log_limits += job->log_limits[set];
        }
        feature.last_set = set;
    }
    return feature;
}

static uint32_t parties_of(tally feature) { return feature.students + feature.references; }

/* Reference work may be many answers from one source, so it cannot make a feature much more common
 * than the class shows it to be. */
static float holders_of(tally feature, const cohort *c) {
    if (!feature.references) return (float)feature.students;
    const program_set *s = &c->sets[feature.last_set];
    float per_student = (float)(s->population - s->students) / (float)s->students;
    float most = 1 + 2 * (float)MAX(feature.students, 1) * per_student;
    return (float)feature.students + MIN((float)feature.references, most);
}

/* Falls from FULL_WEIGHT for one holder to 0 where it is common. Its holders' limits differ only if
 * some mix languages, and their geometric mean lets no single one decide. */
static uint8_t weight_of(tally feature, const cohort *c) {
    if (parties_of(feature) == 1) return FULL_WEIGHT;
    if (c->most_holders && parties_of(feature) > c->most_holders) return 0;
    float rarity =
        1 - (float)parties_of(feature) * logf(holders_of(feature, c)) / feature.log_limits;
    if (rarity <= 1e-4F) return 0;
    return (uint8_t)MIN(ceilf(FULL_WEIGHT * rarity * sqrtf(rarity)), FULL_WEIGHT - 1);
}

typedef LIST(uint64_t) entry_list;
typedef LIST(uint8_t) weight_list;

/* Each entry is the rest of a hash above a seat. Within a block they keep their column's order. */
static entry_list merge_columns(weight_list *weights, const weighing *job, size_t bucket) {
    const layout *l = job->layout;
    g_auto(part_reader) reader = {0};
    entry_list all = {0};
    list_reserve(&all, 1);
    for (size_t block = 0; block < l->block_count; block++) {
        column from = read_column(&reader, job->columns, block, bucket);
        weights[block].at = g_new(uint8_t, from.count);
        if (!block) list_reserve(&all, from.count * l->block_count * 9 / 8);
        list_reserve(&all, all.count + from.count);
        uint64_t *to = all.at + all.count;
        for (size_t i = 0; i < from.count; i++)
            to[i] = (uint64_t)from.hashes[i] << 32 << l->bucket_bits | block << PLACE_BITS |
                    from.places[i];
        all.count += from.count;
    }
    if (l->block_count == 1) return all;
    g_autofree uint64_t *spare = g_new(uint64_t, all.count);
    sort_by_top_bits(all.at, spare, all.count, FEATURE_BITS - l->bucket_bits);
    return all;
}

static void weigh_bucket(void *context, G_GNUC_UNUSED void *scratch, size_t bucket, shard *out) {
    const weighing *job = context;
    const layout *l = job->layout;
    g_autofree weight_list *weights = g_new0(weight_list, l->block_count);
    g_autofree ballot_list *ballots = g_new0(ballot_list, l->block_count);
    entry_list all = merge_columns(weights, job, bucket);
    bool votes = is_voter(view_of_bucket(l, bucket)) && l->cohort->set_count > SMALL_COLLECTION;
    for (const uint64_t *first = all.at, *end = all.at + all.count, *next; first < end;
         first = next) {
        for (next = first + 1; next < end && *next >> 32 == *first >> 32;) next++;
        size_t count = next - first;
        uint8_t weight =
            count == 1 ? FULL_WEIGHT : weight_of(count_holders(job, first, count), l->cohort);
        for (const uint64_t *entry = first; entry < next; entry++) {
            weight_list *list = &weights[(seat)*entry >> PLACE_BITS];
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): its block gave it room. */
            list->at[list->count++] = weight;
        }
        if (votes && is_shared(weight))
            cast_ballots(ballots, l, first, count, weight, *first >> l->bucket_bits >> 33);
    }
    g_free(all.at);
    for (size_t block = 0; block < l->block_count; block++) {
        ballot_list *own = &ballots[block];
        shard_add(out, weights[block].at, weights[block].count);
        shard_add(out, g_renew(ballot_word, own->at, own->count), own->count * sizeof *own->at);
    }
}

stage *weigh_features(const layout *l, const stage *columns, const akin_options *options) {
    const cohort *c = l->cohort;
    g_autofree float *log_limits = g_new(float, c->set_count);
    for (size_t s = 0; s < c->set_count; s++)
        log_limits[s] = logf(common_from(c->sets[s].population));
    weighing job = {l, columns, log_limits};
    return stage_run(&(stage_plan){"weighing", l->bucket_count, &job, weigh_bucket,
                                   .task_bytes = 2 * l->task_bytes, .is_read_in_order = true},
                     options);
}

const uint8_t *read_weights(part_reader *reader, const stage *weighed, size_t block,
                            size_t bucket) {
    return stage_read(reader, weighed, bucket, 2 * block).at;
}

shard_part read_ballots(part_reader *reader, const stage *weighed, size_t block, size_t bucket) {
    return stage_read(reader, weighed, bucket, 2 * block + 1);
}
