/* The baseline of `akin clones`. The calls that return a bool print the error when they return
 * false, and do nothing if there is no baseline. */
#pragma once
#include "run.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_duplicates, akin_duplicates_free)

typedef struct {
    akin_baseline *known; /* NULL if there is none yet. */
    output output;        /* Without a name unless it is to be written. */
} baseline_file;

/* Before the search: reads it, and makes sure that it and the other outputs spare each other. */
bool baseline_open(baseline_file *b, run *r);
/* Carries out --update-baseline and --accept. */
bool baseline_edit(baseline_file *b, run *r, const akin_duplicates *found, const char *root);
void baseline_clear(baseline_file *b);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(baseline_file, baseline_clear)
