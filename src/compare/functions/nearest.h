/* Proposes the pairs of forms that are worth scoring. */
#pragma once
#include "compare/functions/catalogue.h"

/* NULL if the work has failed. */
stage *nearest_find(const catalogue *c);

/* The proposed copies, or twins, whose `a` falls to one task of an errand over the forms. They are
 * ordered by a, then b. */
set_pair_list nearest_pairs(const stage *nearest, size_t task, bool are_twins);
