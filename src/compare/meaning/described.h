/* Programs that come with descriptions. The model puts text and code in one space, so a description
 * is added to its program's point. */
#pragma once
#include "compare/meaning/nearest.h"
#include "represent/cohort/method.h"

typedef struct {
    float text; /* What the title weighs, and the whole description too, where the code weighs 1. */
    float base, slope; /* The log odds of a pair by itself, from its cosine. */
} description_weights;

/* `bench-described` learns them. */
extern const description_weights learned_description_weights;

/* The first line of `description` is its title. */
point point_described(const model *m, const point *code, const char *description,
                      const description_weights *weights);

typedef struct {
    space points;  /* Numbered as the code's are. It has none if fewer than two are described. */
    bool *has_one; /* For each: whether it has a description. */
    size_t count;  /* Of those that have. */
} described_points;

/* The cells are those of the cohort's sets. */
described_points find_described(const model *m, const cohort *c, const cells *code,
                                const akin_options *options);
void described_clear(described_points *d);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(described_points, described_clear)

/* Each described point's nearest, as find_nearest gives them; or NULL. */
stage *search_described(const described_points *d, const akin_options *options);
/* Scores anew the pairs of points that have a description on both sides. */
void score_described(set_pair *pairs, const float *cosines, size_t count,
                     const described_points *d);
