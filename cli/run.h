/* The steps that `check` and `compare` share. Those that return a bool print the error when they
 * return false. */
#pragma once
#include "options.h"
#include "output.h"
#include "terminal.h"

typedef struct {
    const settings *settings;
    akin_options options;
    progress_bar bar;
    output output;
    akin_collection *collection;
    akin_result *result;
} run;

void run_clear(run *r);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run, run_clear)

/* Reads `paths` in that role and the starter code, and makes sure that the report has a place. */
bool run_read(run *r, const settings *s, akin_input_role role, char *const *paths, size_t count);
/* Checks the collection, and lists on standard error what was left out. */
bool run_check(run *r);
/* Writes `pair` or, if that is NULL, the selected pairs. Returns the exit status. */
int run_report(run *r, const akin_pair *pair);
