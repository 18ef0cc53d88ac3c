/* The one tree learner: splits by information gain. */
#pragma once
#include "learn/classifier.h"

/* How much of the false class and of the true one. */
typedef struct {
    double of[2];
} tally;

/* In bits for a case: how much it tells of the class to part `low` from the `whole`. */
double information_gain(tally whole, tally low);

typedef struct {
    size_t depth;  /* The most branches above a leaf; at most DEEPEST_TREE. */
    double least;  /* The least weight on each side of a branch. */
    size_t choice; /* A branch picks from so many inputs, or more if those gain nothing. */
    GRand *random; /* Draws them; NULL to take them in order. */
} tree_rules;

/* Appends a tree for the cases whose count is not 0. A branch lies halfway between two values, and
 * a leaf's value is its share of the true class. */
void grow_tree(classifier *c, cases data, tree_rules rules);

/* Appends the trees of `more`. */
void take_trees(classifier *c, const classifier *more);
