/* Finds, for each fragment that has copies, a few of the likest. */
#pragma once
#include "duplicates/found.h"

typedef struct {
    stretch sides[2];
} fragment_pair;

typedef LIST(fragment_pair) pair_list;

/* Gives the functions of `found` MARK_REPORTED. No pair lies within two of one class. With
 * `explain`, what rules left out is added to `found->quiet`. The caller frees `.at`. */
pair_list pairs_find(findings *found, const source_set *sources, bool explain,
                     const akin_options *options);
