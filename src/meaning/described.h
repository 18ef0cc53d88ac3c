/* Programs that come with descriptions. The model puts text and code in one space, so a description
 * is added to its program's point. */
#pragma once
#include "meaning/space.h"

typedef struct {
    float text; /* What the title weighs, and the whole description too, where the code weighs 1. */
    float base, slope; /* The log odds of a pair by itself, from its cosine. */
} description_weights;

/* `bench-described` learns them. */
extern const description_weights learned_description_weights;

/* The first line of `description` is its title. */
point point_described(const model *m, const point *code, const char *description,
                      const description_weights *weights);

/* The sets that have descriptions. */
typedef struct {
    space points;
    uint32_t *sets;   /* Of the points, ascending. */
    uint32_t *places; /* For each set: its point, or NO_SET. */
} described_sets;

/* The cohort's representations are points. */
described_sets find_described(const model *m, const cohort *c, const akin_options *options);
void described_clear(described_sets *d);

/* Appends each described set's nearest. */
void add_described_neighbours(set_pair_list *pairs, const described_sets *d,
                              const akin_options *options);
/* Scores anew the pairs that have a description on both sides. */
void score_described(set_pair *pairs, size_t count, const described_sets *d);
