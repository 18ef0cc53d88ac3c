#include "compare/copied/findings.h"

#include "base/radix.h"
#include "compare/copied/candidates.h"
#include "compare/copied/levels.h"

/* The other sides are read in their order, and each of them once. */
void measure_pairs(const findings *f, size_t block, const set_pair_list *pairs,
                   void (*take)(void *context, size_t index, const pair_facts *facts),
                   void *context) {
    const layout *l = &f->layout;
    g_auto(part_reader) reader = {0};
    g_autofree profile **own = g_new0(profile *, block_size(l, block));
    g_autofree uint64_t *order = g_new(uint64_t, 2 * pairs->count + 1);
    unsigned bits = g_bit_storage(l->cohort->set_count);
    for (size_t i = 0; i < pairs->count; i++) {
        order[i] = (uint64_t)pairs->at[i].b << (64 - bits) | i;
        size_t place = pairs->at[i].a - l->starts.at[block];
        if (own[place]) continue;
        shard_part bytes = stage_read(&reader, f->profiles, block, place);
        own[place] = g_memdup2(bytes.at, bytes.size);
    }
    sort_by_top_bits(order, order + pairs->count, pairs->count, bits);
    const profile *other = NULL;
    for (size_t i = 0, latest = SIZE_MAX; i < pairs->count; i++) {
        size_t index = order[i] << bits >> bits;
        set_pair p = pairs->at[index];
        if (p.b != latest) {
            size_t home = block_of(l, latest = p.b);
            other = stage_read(&reader, f->profiles, home, p.b - l->starts.at[home]).at;
        }
        pair_facts facts = facts_of(l->cohort, p, own[p.a - l->starts.at[block]], other);
        take(context, index, &facts);
    }
    for (size_t place = 0; place < block_size(l, block); place++) g_free(own[place]);
}

typedef struct {
    const findings *findings;
    const stage *elected;
    const set_pair_list *wanted;
} measuring;

static void take_facts(void *finds, size_t index, const pair_facts *facts) {
    ((find *)finds)[index].facts = *facts;
}

/* Its parts are those that find_levels reads, and then its finds. */
static void measure_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const measuring *job = context;
    const layout *l = &job->findings->layout;
    set_pair_list pairs = candidates_in(l, block, job->elected, job->wanted);
    find *finds = g_new0(find, pairs.count);
    measure_pairs(job->findings, block, &pairs, take_facts, finds);
    for (size_t i = 0; i < pairs.count; i++) {
        finds[i].a = pairs.at[i].a;
        finds[i].b = pairs.at[i].b;
        pairs.at[i].score = finds[i].facts.likeness;
    }
    deal_likenesses(out, l, &pairs);
    shard_add(out, finds, pairs.count * sizeof *finds);
    g_free(pairs.at);
}

const find *read_finds(size_t *count, part_reader *reader, const findings *f, size_t block) {
    shard_part bytes = stage_read(reader, f->measured, block, f->layout.block_count);
    *count = bytes.size / sizeof(find);
    return bytes.at;
}

/* Sets the profiles. Returns the neighbours, or NULL if the work has failed. */
static stage *find_neighbours(findings *f, cohort *c, const akin_options *options) {
    const layout *l = &f->layout;
    stage *columns = sort_columns(l, options);
    cohort_spend(c);
    g_autoptr(stage) weighed = columns ? weigh_features(l, columns, options) : NULL;
    f->profiles = weighed ? write_profiles(l, columns, weighed, options) : NULL;
    stage_spend(columns);
    if (!f->profiles) return NULL;
    g_autofree profile_note *notes = stage_join_summaries(f->profiles, NULL);
    for (program_set *s = c->sets; s < c->sets + c->set_count; s++)
        s->mostly_common = !s->is_short && !s->is_reference && notes[s - c->sets].is_mostly_common;
    return elect_neighbours(l, weighed, notes, options);
}

bool gather_findings(findings *out, cohort *c, const set_pair_list *wanted,
                     const akin_options *options) {
    *out = (findings){.layout = layout_new(c)};
    g_autoptr(stage) elected = find_neighbours(out, c, options);
    measuring job = {out, elected, wanted};
    out->measured =
        elected ? for_each_block(&out->layout, "scoring", &job, measure_block, options) : NULL;
    out->levels = out->measured ? find_levels(&out->layout, out->measured, options) : NULL;
    return out->levels;
}

void findings_clear(findings *f) {
    stage_spend(f->profiles);
    stage_spend(f->measured);
    g_free(f->levels);
    layout_clear(&f->layout);
    *f = (findings){0};
}
