/* Picks the pairs that are worth scoring. */
#pragma once
#include "check/method.h"
#include "copied/rarity.h"

/* Each set is paired with at least this many others, if so many share anything with it. */
enum { NEIGHBOURS = 24 };

/* Ordered by a, then b, with no scores yet. All are of one language family. */
set_pair_list find_candidates(const cohort *c, const weighted_view views[VIEW_COUNT],
                              const set_pair_list *wanted, const akin_options *options);
