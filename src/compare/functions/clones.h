/* The search for duplicated functions; docs/methods.md describes it. */
#pragma once
#include "compare/fragments/found.h"

/* Fills `out`, which is empty. `cache_folder` may be NULL. Fails if the model cannot be read, or
 * the work has failed. */
akin_status function_clones_find(findings *out, const shelf *from, const char *cache_folder,
                                 akin_error *err);
