#include "represent/cohort/cohort.h"

#include "input/collection.h"
#include "represent/cohort/parsing.h"
#include "represent/cohort/sets.h"
#include "represent/program/starter.h"

/* The arrays below, two copies of an outline, and what sorting the sets takes. */
enum { BYTES_A_SUBMISSION = sizeof(program) + sizeof(program_set) + 13 + 64 + 32 };

bool cohort_read(cohort *out, const akin_collection *collection, cohort_rules rules,
                 const void *context, const akin_options *options) {
    akin_options own = options ? *options : (akin_options){0};
    if (!rules.size_of) own.work = NULL;
    collection_note(collection, &own);
    size_t count;
    akin_collection_submissions(collection, &count);
    *out = (cohort){0};
    if (!work_reserve(&own, count * BYTES_A_SUBMISSION)) return false;
    *out = (cohort){
        .collection = collection,
        .rules = rules,
        .most_holders = own.most_holders,
        .has_exempt = collection_has_exempt(collection),
        .count = count,
        .programs = g_new0(program, count),
        .standings = g_new0(uint8_t, count),
        .person_of = g_new0(uint32_t, count),
        .set_of = g_new0(uint32_t, count),
        .sets = g_new0(program_set, count),
        .members = g_new0(uint32_t, count + 1),
        .base = starter_code_new(collection),
    };
    if (!parse_programs(out, context, &own)) return false;
    gather_sets(out);
    return true;
}

void cohort_clear(cohort *c) {
    for (size_t i = 0; i < c->count; i++) {
        if (c->wholes) program_clear(&c->wholes[i]);
        if (c->representations) g_free(c->representations[i]);
    }
    stage_free(c->parsed);
    starter_code_free(c->base);
    g_free(c->batches.at);
    g_free(c->outlines);
    g_free(c->wholes);
    g_free(c->programs);
    g_free(c->representations);
    g_free(c->standings);
    g_free(c->person_of);
    g_free(c->set_of);
    g_free(c->sets);
    g_free(c->members);
}

bool cohort_can_compare(const cohort *c, uint32_t a, uint32_t b) {
    if (c->set_of[a] == NO_SET || c->set_of[b] == NO_SET) return false;
    return c->rules.across_families || share_a_family(&c->programs[a], &c->programs[b]);
}

bool cohort_may_pair_sets(const cohort *c, uint32_t a, uint32_t b) {
    const program_set *x = &c->sets[a], *y = &c->sets[b];
    if (!c->has_exempt) return a != b || x->member_count > 1;
    if (x->is_reference && y->is_reference) return false;
    for (uint32_t i = 0; i < x->member_count; i++)
        for (uint32_t k = a == b ? i + 1 : 0; k < y->member_count; k++)
            if (cohort_may_pair(c, x->members[i], y->members[k])) return true;
    return false;
}

static size_t references_in(const cohort *c, const program_set *set) {
    size_t count = 0;
    for (uint32_t i = 0; i < set->member_count; i++)
        count += c->programs[set->members[i]].submission->is_reference;
    return count;
}

/* The exempt pairs that are not two references. */
static size_t tied_pairs(const cohort *c, const program_set *x, const program_set *y) {
    size_t count = 0;
    for (uint32_t i = 0; i < x->member_count; i++) {
        uint32_t a = x->members[i];
        if (!collection_has_ties(c->collection, a)) continue;
        for (uint32_t k = x == y ? i + 1 : 0; k < y->member_count; k++)
            count += !cohort_may_pair(c, a, y->members[k]) &&
                     !(c->programs[a].submission->is_reference &&
                       c->programs[y->members[k]].submission->is_reference);
    }
    return count;
}

static size_t pairs_of(size_t one, size_t other, bool are_same) {
    return are_same ? one * (one - 1) / 2 : one * other;
}

size_t cohort_member_pairs(const cohort *c, uint32_t a, uint32_t b) {
    const program_set *x = &c->sets[a], *y = &c->sets[b];
    size_t all = pairs_of(x->member_count, y->member_count, a == b);
    if (!c->has_exempt) return all;
    return all - pairs_of(references_in(c, x), references_in(c, y), a == b) - tied_pairs(c, x, y);
}
