/* Classifiers for two classes. Each is a sum over decision trees: naive Bayes is a single leaf. The
 * learners have Weka's default settings. */
#pragma once
#include "base/list.h"
#include "learn/logistic.h"

#include <stdint.h>

enum { MOST_INPUTS = 8, DEEPEST_TREE = 64 };

typedef struct {
    float mean, deviation;
} bell;

/* An input's normal distribution in the false class and in the true one. */
typedef struct {
    bell given[2];
} bell_pair;

typedef struct {
    /* A branch: an input above `value` goes to node `high`, and any other to the next node. */
    uint32_t high; /* 0 in a leaf, which adds `value` to the sum. */
    uint32_t input;
    float value;
    /* A leaf of naive Bayes: where its bells start, from 1. They add their log likelihood ratios.
     */
    uint32_t bells;
} tree_node;

typedef enum {
    SCORE_INPUT, /* The score is the first input. There are no trees. */
    SCORE_VOTES, /* The mean of the trees. */
    SCORE_ODDS,  /* The sum z is log odds. The score is (1 + z / (|z| + 4)) / 2, which has the
                  * probability's order and its middle, but does not round to 0 or 1. */
} score_form;

typedef struct {
    score_form form;
    float cut;             /* A score above this means the true class. */
    size_t width;          /* Of a case; at most MOST_INPUTS. */
    LIST(tree_node) nodes; /* Tree after tree, parents before children. */
    LIST(bell_pair) bells;
} classifier;

void classifier_clear(classifier *c);

/* Whether the nodes form trees of at most DEEPEST_TREE levels, with every index and number in
 * range. */
bool classifier_is_sound(const classifier *c);

/* Scores `count` cases from 0 to 1. `inputs` has an array for each input. */
void classify(float *scores, const classifier *c, const float *const *inputs, size_t count);
float classify_one(const classifier *c, const float *inputs);

/* The cases hold both classes, and their `counts` are ignored. Threads never change a result. */
typedef classifier learner(cases data, uint32_t seed, unsigned jobs);

learner learn_threshold;     /* C4.5's first split of the first input. */
learner learn_random_forest; /* 100 unpruned trees. */
/* The same, with the cut that gives the best F1 on the cases that each tree has not seen. */
learner learn_tuned_forest;
learner learn_adaboost; /* AdaBoost.M1: 10 rounds of stumps. */
learner learn_naive_bayes;
learner learn_hoeffding_tree; /* It takes the cases in their order. */
