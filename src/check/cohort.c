#include "check/cohort.h"

#include "base/parallel.h"
#include "check/sets.h"
#include "input/collection.h"
#include "program/starter.h"

typedef struct {
    cohort *cohort;
    const akin_submission *submissions;
    const starter_code *base;
    cohort_rules rules;
    const void *context;
} reading;

static void *begin_reading(void *context) {
    return program_reader_new(((const reading *)context)->base);
}

static void end_reading(void *reader) { program_reader_free(reader); }

static void read_one(void *context, void *reader, size_t index) {
    const reading *r = context;
    program *p = &r->cohort->programs[index];
    const node *normal_form = program_read(p, reader, &r->submissions[index]);
    r->cohort->representations[index] = r->rules.represent(r->context, p, normal_form);
    for (size_t i = 0; r->rules.equals == EQUAL_BUT_FOR_LAYOUT && i < p->tokens.count; i++)
        p->identity = mix(p->identity, p->tokens.at[i].label);
    for (size_t i = 0; r->rules.equals == EQUAL_IN_TEXT && i < p->submission->file_count; i++) {
        const akin_file *file = &p->submission->files[p->file_order[i]];
        p->identity = mix(p->identity, XXH3_64bits(file->text, file->length));
    }
    if (!r->rules.drops_tokens) return;
    g_clear_pointer(&p->tokens.at, g_free);
    g_clear_pointer(&p->steps.at, g_free);
    p->tokens.count = p->steps.count = 0;
}

void cohort_read(cohort *out, const akin_collection *collection, cohort_rules rules,
                 const void *context, const akin_options *options) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    *out = (cohort){
        .collection = collection,
        .across_families = rules.across_families,
        .most_holders = options ? options->most_holders : 0,
        .has_exempt = collection_has_exempt(collection),
        .count = count,
        .programs = g_new0(program, count),
        .representations = g_new0(void *, count),
        .standings = g_new0(uint8_t, count),
        .person_of = g_new0(uint32_t, count),
        .set_of = g_new0(uint32_t, count),
        .sets = g_new0(program_set, count),
        .members = g_new0(uint32_t, count + 1),
    };
    starter_code *base = starter_code_new(collection);
    reading r = {out, submissions, base, rules, context};
    parallel_run(&(parallel_loop){"parsing", count, &r, read_one, begin_reading, end_reading},
                 options);
    starter_code_free(base);
    gather_sets(out, rules);
}

void cohort_clear(cohort *c) {
    for (size_t i = 0; i < c->count; i++) {
        program_clear(&c->programs[i]);
        g_free(c->representations[i]);
    }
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
    return c->across_families || share_a_family(&c->programs[a], &c->programs[b]);
}

bool cohort_may_pair_sets(const cohort *c, uint32_t a, uint32_t b) {
    const program_set *x = &c->sets[a], *y = &c->sets[b];
    if (x->is_reference && y->is_reference) return false;
    for (uint32_t i = 0; i < x->member_count; i++)
        for (uint32_t k = a == b ? i + 1 : 0; k < y->member_count; k++)
            if (cohort_may_pair(c, x->members[i], y->members[k])) return true;
    return false;
}

size_t cohort_member_pairs(const cohort *c, uint32_t a, uint32_t b) {
    const program_set *x = &c->sets[a], *y = &c->sets[b];
    size_t count = (size_t)x->member_count * y->member_count;
    if (!c->has_exempt) return a == b ? (count - x->member_count) / 2 : count;
    count = 0;
    for (uint32_t i = 0; i < x->member_count && !(x->is_reference && y->is_reference); i++)
        for (uint32_t k = a == b ? i + 1 : 0; k < y->member_count; k++)
            count += cohort_may_pair(c, x->members[i], y->members[k]);
    return count;
}
