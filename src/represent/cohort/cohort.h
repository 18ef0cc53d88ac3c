/* A collection after parsing: its programs, gathered into sets of equals. Methods compare the sets,
 * so a thousand copies of one program count once, for rarity and for time alike. */
#pragma once
#include "represent/program/program.h"
#include "shards/stage.h"

#define NO_SET UINT32_MAX

/* Programs that differ only in names, layout and comments. */
typedef struct {
    const uint32_t *members; /* Submissions, ascending. */
    uint32_t member_count;
    uint32_t party; /* The first of the adjacent sets that hold one student's attempts alone. */
    /* Parties that are judged and have code in its main language family, and how many of them are
     * not reference work. */
    uint32_t population, students;
    uint8_t family;     /* Its main one. */
    bool is_short;      /* Too short to judge. */
    bool is_reference;  /* All of its members are. */
    bool mostly_common; /* The method found it to be nearly all code that most others have. */
} program_set;

/* What the members of a set may differ in. */
typedef enum { EQUAL_BUT_FOR_NAMES = 0, EQUAL_BUT_FOR_LAYOUT, EQUAL_IN_TEXT } equality;

/* How a method wants programs to be read. */
typedef struct {
    /* Makes what it needs of one program, on any thread. g_free must release that. */
    void *(*represent)(const void *context, const program *p, const node *normal_form);
    uint32_t least_tokens; /* With fewer of its own, a program is too short to judge. */
    bool across_families;  /* Any two languages are compared. */
    equality equals;
    bool drops_tokens; /* Nothing reads a program's tokens and steps after `represent`. */
    /* If set, the standing of a program for which `represent` gives NULL. */
    akin_standing unrepresented;
    /* If set, a representation is so many bytes with no pointer among them, and the method works in
     * stages. Any other method runs in the memory of one process. */
    size_t (*size_of)(const void *representation);
} cohort_rules;

typedef struct {
    const akin_collection *collection;
    cohort_rules rules;
    uint32_t most_holders; /* As in akin_options. */
    bool has_exempt;       /* Some pairs are never judged: see akin_may_pair. */
    size_t count;          /* Of submissions. The next five have an entry for each. */
    program *programs; /* Without tokens and steps, but for the steps' count: see cohort_borrow. */
    void **representations; /* Only if they have no `size_of`. */
    uint8_t *standings;     /* An akin_standing. */
    uint32_t *person_of;    /* The same student's first submission. */
    uint32_t *set_of;       /* NO_SET if it is not compared. */

    /* Ordered by a hash of their content: a random order that no name or path affects. */
    program_set *sets;
    size_t set_count;
    uint32_t *members;

    /* For parsing.c. */
    starter_code *base;
    LIST(uint32_t) batches; /* Where each starts, and the last one's end. */
    stage *parsed;
    void *outlines;
    program *wholes; /* Those that this process parsed, if there is room for them; or NULL. */
} cohort;

/* False if the work has failed. Either way the caller clears it. */
bool cohort_read(cohort *out, const akin_collection *collection, cohort_rules rules,
                 const void *context, const akin_options *options);
void cohort_clear(cohort *c);

/* One that has a `size_of`, as stage_read lends it. */
shard_part cohort_representation(part_reader *reader, const cohort *c, uint32_t submission);
/* Gives those up, if only tasks have read them. */
void cohort_spend(cohort *c);

/* A program with its tokens and steps, unless the rules drop them. It may be read again into
 * `spare`, which starts as all zeros and which the caller clears. Any thread may call it. */
const program *cohort_borrow(program *spare, const cohort *c, uint32_t submission);

/* A program that stands for the set wherever names, layout and comments do not matter. */
static inline const program *cohort_program(const cohort *c, size_t set) {
    return &c->programs[c->sets[set].members[0]];
}

/* Code is common, and no evidence, if so many of a population have it: a little over half, and too
 * many to be a few who copied. */
static inline float common_from(uint32_t population) { return MAX((float)population / 2 + 2, 5); }

static inline bool cohort_is_short(const cohort *c, size_t set) { return c->sets[set].is_short; }

static inline bool cohort_may_pair(const cohort *c, uint32_t a, uint32_t b) {
    return !c->has_exempt || akin_may_pair(c->collection, a, b);
}

/* Whether any member of one set may be paired with a different member of the other. */
bool cohort_may_pair_sets(const cohort *c, uint32_t a, uint32_t b);
/* How many such pairs there are. */
size_t cohort_member_pairs(const cohort *c, uint32_t a, uint32_t b);

/* Whether two submissions are both compared and, if that matters, have a language family in common.
 */
bool cohort_can_compare(const cohort *c, uint32_t a, uint32_t b);
