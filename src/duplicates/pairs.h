/* Finds, for each fragment that has copies, a few of the likest. */
#pragma once
#include "duplicates/found.h"

typedef struct {
    stretch sides[2];
} fragment_pair;

typedef LIST(fragment_pair) pair_list;

/* No pair lies within two functions of one class of `found`. With `explain`, what rules left out is
 * added to `found->quiet`. The caller frees `.at`. */
pair_list pairs_find(findings *found, const source_set *sources, bool explain,
                     const akin_options *options);
