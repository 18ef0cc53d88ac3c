#pragma once
#include "input/draft.h"

/* Refuses the files that pass the limit on tokens, a student's largest first. The files are loaded,
 * and sorted by owner. */
void refuse_bulk(draft *d);
