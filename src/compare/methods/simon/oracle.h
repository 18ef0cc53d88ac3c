/* Finds the described entries of an index that have a snippet's code. */
#pragma once
#include "compare/methods/simon/compare.h"
#include "compare/methods/simon/skeleton.h"

#include <akin/index.h>

/* Threads may share one. */
typedef struct oracle oracle;

akin_status oracle_open(oracle **out, const char *path, const akin_options *options,
                        akin_error *err);
void oracle_close(oracle *o);

/* Returns candidates, and moves the matches to their front: the nearest, and those as near, up to
 * MOST_DESCRIPTIONS. NULL if the index has failed. */
akin_hits *oracle_look_up(size_t *matches, oracle *o, const akin_file *file, const skeleton *shape);

/* The matches' descriptions, which last as long as the oracle. Returns their count. */
size_t oracle_describe(description out[MOST_DESCRIPTIONS], oracle *o, const akin_file *file,
                       const skeleton *shape);

/* The first failure of any look-up. */
akin_status oracle_status(const oracle *o, akin_error *err);
