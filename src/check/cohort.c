#include "check/cohort.h"

#include "base/parallel.h"
#include "program/starter.h"

#include <stdlib.h>

/* With fewer tokens of their own, honest solutions to one task are often the same program. */
enum { LEAST_TOKENS = 50 };

typedef struct {
    cohort *cohort;
    const akin_submission *submissions;
    const starter_code *base;
    represent_program *represent;
} reading;

static void *begin_reading(void *context) {
    return program_reader_new(((const reading *)context)->base);
}

static void end_reading(void *reader) { program_reader_free(reader); }

static void read_one(void *context, void *reader, size_t index) {
    const reading *r = context;
    program *p = &r->cohort->programs[index];
    const node *normal_form = program_read(p, reader, &r->submissions[index]);
    r->cohort->representations[index] = r->represent(p, normal_form);
}

/* Counts, for each family, the programs that have code in it. */
static void count_families(size_t counts[], const program *p) {
    for (size_t i = 0; i < p->family_count; i++) counts[p->families[i]]++;
}

static akin_standing standing_of(const program *p, const size_t submissions_in[]) {
    if (!p->own_tokens) return p->code_tokens ? AKIN_ONLY_BASE : AKIN_NO_CODE;
    bool has_peer = false;
    for (size_t i = 0; i < p->family_count; i++) has_peer |= submissions_in[p->families[i]] > 1;
    if (!has_peer) return AKIN_NO_PEER;
    return p->own_tokens < LEAST_TOKENS ? AKIN_TOO_SHORT : AKIN_JUDGED;
}

static int by_identity(const void *a, const void *b, void *programs) {
    uint64_t x = ((const program *)programs)[*(const uint32_t *)a].identity;
    uint64_t y = ((const program *)programs)[*(const uint32_t *)b].identity;
    return (x > y) - (x < y);
}

static void gather_sets(cohort *c) {
    g_autofree size_t *submissions_in = g_new0(size_t, language_source_count);
    g_autofree size_t *sets_in = g_new0(size_t, language_source_count);
    for (size_t i = 0; i < c->count; i++) count_families(submissions_in, &c->programs[i]);
    size_t compared = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        c->standings[i] = standing_of(&c->programs[i], submissions_in);
        c->set_of[i] = NO_SET;
        if (c->standings[i] <= AKIN_TOO_SHORT) c->members[compared++] = i;
    }
    g_qsort_with_data(c->members, (int)compared, sizeof *c->members, by_identity, c->programs);
    for (const uint32_t *m = c->members; m < c->members + compared; m++) {
        if (m == c->members || by_identity(m - 1, m, c->programs)) {
            c->sets[c->set_count++] = (program_set){.members = m};
            count_families(sets_in, &c->programs[*m]);
        }
        c->sets[c->set_count - 1].member_count++;
        c->set_of[*m] = c->set_count - 1;
    }
    for (size_t s = 0; s < c->set_count; s++)
        c->sets[s].population = sets_in[cohort_program(c, s)->families[0]];
}

void cohort_read(cohort *out, const akin_collection *collection, represent_program *represent,
                 const akin_options *options) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    *out = (cohort){
        .count = count,
        .programs = g_new0(program, count),
        .representations = g_new0(void *, count),
        .standings = g_new0(uint8_t, count),
        .set_of = g_new0(uint32_t, count),
        .sets = g_new0(program_set, count),
        .members = g_new0(uint32_t, count + 1),
    };
    starter_code *base = starter_code_new(collection);
    reading r = {out, submissions, base, represent};
    parallel_run(&(parallel_loop){"parsing", count, &r, read_one, begin_reading, end_reading},
                 options);
    starter_code_free(base);
    gather_sets(out);
}

void cohort_clear(cohort *c) {
    for (size_t i = 0; i < c->count; i++) {
        program_clear(&c->programs[i]);
        g_free(c->representations[i]);
    }
    g_free(c->programs);
    g_free(c->representations);
    g_free(c->standings);
    g_free(c->set_of);
    g_free(c->sets);
    g_free(c->members);
}

bool cohort_can_compare(const cohort *c, uint32_t a, uint32_t b) {
    if (c->set_of[a] == NO_SET || c->set_of[b] == NO_SET) return false;
    const program *x = &c->programs[a], *y = &c->programs[b];
    for (size_t i = 0; i < x->family_count; i++)
        for (size_t k = 0; k < y->family_count; k++)
            if (x->families[i] == y->families[k]) return true;
    return false;
}
