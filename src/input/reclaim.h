#pragma once
#include "input/draft.h"

/* Takes back the files that were set aside, but seem to be a student's work after all. The files
 * are loaded, and sorted by owner. */
void reclaim_files(draft *d);
