/* Chooses the pairs of a gathering that are worth a score, and scores them. */
#pragma once
#include "compare/meaning/described.h"
#include "compare/meaning/gather.h"
#include "represent/cohort/method.h"

/* Ordered by a, then b. A small collection gets all pairs. A large one gets the wanted, those that
 * it finds to reach `threshold`, the nearest misses, and what else `options` select. */
set_pair_list score_gathered(const model *m, const gathering *g, const described_points *described,
                             const set_pair_list *wanted, float threshold,
                             const akin_options *options);
