#include "copied/rarity.h"

#include "base/numbering.h"
#include "base/parallel.h"

#include <math.h>

#define UNLISTED UINT32_MAX

typedef struct {
    uint32_t sets, last_set;
    uint32_t students, references; /* The parties that hold it. */
    float log_limits;              /* The sum over those of the log of common_from. */
    uint32_t hash;
} tally;

/* Numbers the features in the order that they are first seen, which keeps the common ones close
 * together in memory. */
typedef struct {
    numbering numbers;
    LIST(tally) tallies;
} census;

/* Counts one member's features, and writes the numbers of those that are new to its set. */
static uint32_t *count_member(uint32_t *out, census *t, const uint32_t *hashes, size_t count,
                              const cohort *c, uint32_t set) {
    program_set holder = c->sets[set];
    float log_limit = logf(common_from(holder.population));
    numbering_reserve(&t->numbers, count);
    list_reserve(&t->tallies, t->tallies.count + count);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = numbering_take(&t->numbers, hashes + i, hashes + count);
        tally *feature = &t->tallies.at[number];
        if (number == t->tallies.count)
            t->tallies.at[t->tallies.count++] = (tally){.hash = hashes[i]};
        else if (feature->last_set == set)
            continue;
        if (!feature->sets++ || feature->last_set < holder.party) {
            ++*(holder.is_reference ? &feature->references : &feature->students);
            feature->log_limits += log_limit;
        }
        feature->last_set = set;
        *out++ = number;
    }
    return out;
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
    return rarity > 1e-4F ? (uint8_t)ceilf(FULL_WEIGHT * rarity * sqrtf(rarity)) : 0;
}

static size_t features_in(const cohort *c, size_t set, view v) {
    size_t count = 0;
    for (uint32_t m = 0; m < c->sets[set].member_count; m++) {
        const features *f = c->representations[c->sets[set].members[m]];
        count += f->starts[v + 1] - f->starts[v];
    }
    return count;
}

/* A set has whatever any of its members has. */
static census take_census(weighted_view *w, const cohort *c, view v) {
    size_t most = 1;
    for (size_t s = 0; s < c->set_count; s++) most += features_in(c, s, v);
    w->ids = g_new(uint32_t, most);
    w->starts = g_new0(size_t, c->set_count + 1);
    census t = {0};
    uint32_t *end = w->ids;
    for (uint32_t s = 0; s < c->set_count; s++) {
        for (uint32_t m = 0; m < c->sets[s].member_count; m++) {
            const features *f = c->representations[c->sets[s].members[m]];
            end = count_member(end, &t, f->hashes + f->starts[v], f->starts[v + 1] - f->starts[v],
                               c, s);
        }
        w->starts[s + 1] = end - w->ids;
    }
    g_free(t.numbers.slots);
    return t;
}

typedef struct {
    uint32_t id;
    uint8_t weight;
} listing;

static listing *assign_ids(weighted_view *w, const census *t, const cohort *c) {
    listing *listings = g_new(listing, t->tallies.count);
    w->weights = g_new(uint8_t, t->tallies.count);
    w->lots = g_new(uint8_t, t->tallies.count);
    w->holders = g_new(uint32_t, t->tallies.count);
    for (size_t i = 0; i < t->tallies.count; i++) {
        tally feature = t->tallies.at[i];
        listings[i] = (listing){UNLISTED, weight_of(feature, c)};
        if (parties_of(feature) == 1 || !listings[i].weight) continue;
        w->weights[w->id_count] = listings[i].weight;
        w->lots[w->id_count] = feature.hash >> 24;
        w->holders[w->id_count] = feature.sets;
        listings[i].id = w->id_count++;
    }
    return listings;
}

static void weigh_view(weighted_view *w, const cohort *c, view v) {
    *w =
        (weighted_view){.totals = g_new(float, c->set_count), .counts = g_new(float, c->set_count)};
    census t = take_census(w, c, v);
    g_autofree listing *listings = assign_ids(w, &t, c);
    g_free(t.tallies.at);
    size_t kept = 0, from = 0;
    for (size_t s = 0; s < c->set_count; s++) {
        size_t to = w->starts[s + 1];
        uint64_t total = 0, count = 0;
        for (size_t i = from; i < to; i++) {
            listing feature = listings[w->ids[i]];
            total += feature.weight;
            count += feature.weight != 0;
            w->ids[kept] = feature.id;
            kept += feature.id != UNLISTED;
        }
        float per_member = (float)features_in(c, s, v) / (float)c->sets[s].member_count;
        float share = to > from ? per_member / (float)(to - from) : 0;
        w->totals[s] = (float)total * share;
        w->counts[s] = (float)count * share;
        w->starts[s + 1] = kept;
        from = to;
    }
    w->ids = g_renew(uint32_t, w->ids, kept + 1);
}

typedef struct {
    weighted_view *views;
    const cohort *cohort;
} weighing;

static void weigh_one(void *context, void *scratch, size_t v) {
    (void)scratch;
    const weighing *job = context;
    weigh_view(&job->views[v], job->cohort, v);
}

void weigh_views(weighted_view out[VIEW_COUNT], const cohort *c, const akin_options *options) {
    weighing job = {out, c};
    parallel_run(&(parallel_loop){"weighing", VIEW_COUNT, &job, .each = weigh_one}, options);
}

void weighted_views_clear(weighted_view views[VIEW_COUNT]) {
    for (weighted_view *w = views; w < views + VIEW_COUNT; w++) {
        g_free(w->ids);
        g_free(w->starts);
        g_free(w->totals);
        g_free(w->counts);
        g_free(w->weights);
        g_free(w->holders);
        g_free(w->lots);
    }
}
