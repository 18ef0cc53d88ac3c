#pragma once
#include "input/draft.h"

/* Reads and decodes the draft's files in parallel, and moves the unusable ones to its notices. */
void load_files(draft *d, const akin_options *options);
