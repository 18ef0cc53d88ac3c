#include "check/cohort.h"

#include "base/parallel.h"
#include "program/starter.h"

#include <stdlib.h>
#include <string.h>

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

/* Counts, for each family, the programs that have code in it. */
static void count_families(size_t counts[], const program *p) {
    for (size_t i = 0; i < p->family_count; i++) counts[p->families[i]]++;
}

static akin_standing standing_of(const program *p, const size_t submissions_in[],
                                 cohort_rules rules) {
    if (!p->own_tokens) return p->code_tokens ? AKIN_ONLY_BASE : AKIN_NO_CODE;
    size_t others = 0;
    for (size_t i = 0; i < language_source_count; i++) {
        bool own = memchr(p->families, (int)i, p->family_count) != NULL;
        if (own || rules.across_families) others += submissions_in[i] - own;
    }
    if (!others) return AKIN_NO_PEER;
    return p->own_tokens < rules.least_tokens ? AKIN_TOO_SHORT : AKIN_JUDGED;
}

static int by_identity(const void *a, const void *b, void *programs) {
    uint64_t x = ((const program *)programs)[*(const uint32_t *)a].identity;
    uint64_t y = ((const program *)programs)[*(const uint32_t *)b].identity;
    return (x > y) - (x < y);
}

static void gather_sets(cohort *c, cohort_rules rules) {
    g_autofree size_t *submissions_in = g_new0(size_t, language_source_count);
    g_autofree size_t *sets_in = g_new0(size_t, language_source_count);
    for (size_t i = 0; i < c->count; i++) count_families(submissions_in, &c->programs[i]);
    size_t compared = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        c->standings[i] = standing_of(&c->programs[i], submissions_in, rules);
        c->set_of[i] = NO_SET;
        if (c->standings[i] <= AKIN_TOO_SHORT) c->members[compared++] = i;
    }
    g_qsort_with_data(c->members, (int)compared, sizeof *c->members, by_identity, c->programs);
    for (const uint32_t *m = c->members; m < c->members + compared; m++) {
        if (m == c->members || by_identity(m - 1, m, c->programs)) {
            c->sets[c->set_count++] = (program_set){.members = m};
            if (c->standings[*m] == AKIN_JUDGED) count_families(sets_in, &c->programs[*m]);
        }
        c->sets[c->set_count - 1].member_count++;
        c->set_of[*m] = c->set_count - 1;
    }
    for (size_t s = 0; s < c->set_count; s++)
        c->sets[s].population = MAX(sets_in[cohort_program(c, s)->families[0]], 1);
}

void cohort_read(cohort *out, const akin_collection *collection, cohort_rules rules,
                 const void *context, const akin_options *options) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    *out = (cohort){
        .across_families = rules.across_families,
        .count = count,
        .programs = g_new0(program, count),
        .representations = g_new0(void *, count),
        .standings = g_new0(uint8_t, count),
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
    g_free(c->set_of);
    g_free(c->sets);
    g_free(c->members);
}

bool cohort_can_compare(const cohort *c, uint32_t a, uint32_t b) {
    if (c->set_of[a] == NO_SET || c->set_of[b] == NO_SET) return false;
    return c->across_families || share_a_family(&c->programs[a], &c->programs[b]);
}
