/* A collection after parsing: its programs, gathered into sets of equals. Methods compare the sets,
 * so a thousand copies of one program count once, for rarity and for time alike. */
#pragma once
#include "program/program.h"

#define NO_SET UINT32_MAX

/* Programs that differ only in names, layout and comments. */
typedef struct {
    const uint32_t *members; /* Submissions, ascending. */
    uint32_t member_count;
    uint32_t population; /* Sets with code in its main language family, itself included. */
} program_set;

typedef struct {
    size_t count; /* Of submissions. The next four have an entry for each. */
    program *programs;
    void **representations; /* The method's; see `represent`. */
    uint8_t *standings;     /* An akin_standing. */
    uint32_t *set_of;       /* NO_SET if it is not compared. */

    /* Ordered by a hash of their content: a random order that no name or path affects. */
    program_set *sets;
    size_t set_count;
    uint32_t *members;
} cohort;

/* Makes what a method needs of one program, on any thread. g_free must release it. */
typedef void *represent_program(const program *p, const node *normal_form);

void cohort_read(cohort *out, const akin_collection *collection, represent_program *represent,
                 const akin_options *options);
void cohort_clear(cohort *c);

/* A program that stands for the set wherever names, layout and comments do not matter. */
static inline const program *cohort_program(const cohort *c, size_t set) {
    return &c->programs[c->sets[set].members[0]];
}

static inline bool cohort_is_short(const cohort *c, size_t set) {
    return c->standings[c->sets[set].members[0]] == AKIN_TOO_SHORT;
}

/* Whether two submissions are both compared and have a language family in common. */
bool cohort_can_compare(const cohort *c, uint32_t a, uint32_t b);
