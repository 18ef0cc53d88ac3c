/* Weighs each feature by how few of the collection's programs have it. */
#pragma once
#include "check/cohort.h"
#include "copied/views.h"

/* The weight of a feature that one program alone has. Weights are integers, so that no sum depends
 * on its order. */
enum { FULL_WEIGHT = 255 };

/* One view of all sets. It lists only the features that can be evidence, by dense ids: those that
 * two or more parties have, and that have any weight. */
typedef struct {
    uint32_t *ids;
    size_t *starts;    /* Set s has ids[starts[s]] up to ids[starts[s + 1]]. */
    float *totals;     /* For each set: the weight of all that one member has, listed or not. */
    float *counts;     /* For each set: how many of those features have any weight. */
    uint8_t *weights;  /* By id. */
    uint32_t *holders; /* By id: how many sets have it. */
    uint8_t *lots;     /* By id: a random number that depends on the feature alone. */
    uint32_t id_count;
} weighted_view;

void weigh_views(weighted_view out[VIEW_COUNT], const cohort *c, const akin_options *options);
void weighted_views_clear(weighted_view views[VIEW_COUNT]);
