/* Brings a loaded draft into its final form. */
#pragma once
#include "input/draft.h"

/* Sorts the files by owner, with the starter code first, and then by path. */
void settle_order(draft *d);
/* Lists and drops the files that are not compared, and drops the strays. Then makes the names of
 * the submissions unique, and sorts all by them. */
void settle_names(draft *d);
