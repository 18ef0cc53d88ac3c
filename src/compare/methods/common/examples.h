/* Labelled pairs with their scores, and the models that are learned from them. */
#pragma once
#include "compare/methods/common/model.h"

#include <akin/train.h>

typedef struct {
    uint32_t a, b; /* Sets, with a <= b. */
    uint64_t draw; /* A random number that no name affects. */
    int family;
    bool is_copied;
    float scores[MOST_INPUTS];
} labelled_example;

typedef struct {
    const detector *detector;
    uint32_t seed;
    unsigned jobs;
    LIST(labelled_example) examples; /* By their draws. */
} example_table;

/* Takes the labelled pairs from `options->pairs`. Unless they are selected, other pairs count as
 * honest; a large collection gives a sample of those. The caller frees `examples.at`. */
example_table gather_examples(const cohort *c, const detector *d, const knowledge *known,
                              uint32_t seed, const akin_options *options);

/* The sets of two folds, or of one. With no folds, none. */
typedef struct {
    unsigned folds, a, b;
} held_out;

static inline unsigned fold_of(uint32_t set, unsigned folds) { return folds ? set % folds : 0; }

/* Adds to `model` what one learner learns from the pairs that have no side held out: a classifier
 * for any family and, where there are several, one for each that has enough pairs. `used`, unless
 * NULL, gets the sizes of the first one's lesson. AKIN_EINVAL unless both classes are there. */
akin_status learn_model(detector_model *model, akin_lesson *used, const example_table *table,
                        size_t learned_by, held_out unseen, akin_error *err);
