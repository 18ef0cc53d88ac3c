/* A party's level is how alike it is to programs that it surely did not copy. */
#pragma once
#include "compare/copied/signals.h"

/* Adds a part for each block, with the pairs that its parties are in. Scores are likenesses. */
void deal_likenesses(shard *out, const layout *l, const set_pair_list *pairs);
/* By party, from a stage whose blocks all began with that. NULL if the work has failed. */
float *find_levels(const layout *l, const stage *dealt, const akin_options *options);

/* The facts of that pair, with their level and the crowd that follows from it. */
pair_facts with_level(pair_facts facts, const cohort *c, const float *levels, uint32_t a,
                      uint32_t b);
