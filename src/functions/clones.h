/* The search for duplicated functions; docs/functions.md describes it. */
#pragma once
#include "duplicates/found.h"

/* Fills `out`, which is empty. Fails only if the model cannot be read. */
akin_status function_clones_find(findings *out, const source_set *sources,
                                 const akin_duplicates_options *wanted, const akin_options *options,
                                 akin_error *err);
