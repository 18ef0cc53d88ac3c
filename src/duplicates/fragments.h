/* Classes of duplicated fragments. */
#pragma once
#include "duplicates/found.h"

/* Adds to `found` the classes that say more than those of functions in it. With `explain`, it also
 * adds what rules left out. */
void fragments_find(findings *found, const source_set *sources, bool explain,
                    const akin_options *options);

/* The lines of all copies but the longest. */
uint32_t lines_saved(const source_set *sources, const found_copy *copies, size_t count);
