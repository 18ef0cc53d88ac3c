/* The steps that the verbs which compare code share. Those that return a bool print the error when
 * they return false. */
#pragma once
#include "key.h"
#include "page.h"
#include "progress.h"
#include "terminal.h"

typedef struct {
    const settings *settings;
    akin_options options;
    progress_bar bar;
    output output;
    page page;
    key_file key;
    GPtrArray *earlier; /* The akin_result of each assignment before this one. */
    akin_collection *collection;
    akin_pair_file *pair_file; /* That of --pairs or --labels, or NULL; */
    akin_labels *labels;       /* and its pairs. */
    akin_result *result;
    akin_result *second; /* The other answer of `compare`, or NULL. */
} run;

void run_clear(run *r);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run, run_clear)

/* Ends a call of the library, and prints its error. */
bool run_succeeded(run *r, akin_status status, const akin_error *err);
/* The same for a call that wrote to `output`, which is then committed. */
bool run_wrote(run *r, akin_status status, const akin_error *err);

/* Makes sure that each output has a place, and reads the file of pairs. */
bool run_open(run *r, const settings *s);
/* Reads `paths` in that role and the starter code. What was checked before stays to be reported. */
bool run_load(run *r, akin_input_role role, char *const *paths, size_t count);
/* Looks up the names of the file of pairs, if there is one, in the collection. */
bool run_find_pairs(run *r);
/* Those three in turn. */
bool run_read(run *r, const settings *s, akin_input_role role, char *const *paths, size_t count);
/* False if writing to `o` would replace one of the inputs. */
bool run_spares_inputs(const run *r, const output *o);
/* Checks the collection, and lists on standard error what was left out. */
bool run_check(run *r);
/* The gate `--fail-on skipped`, which is the same in every verb. Says so if it trips. */
bool run_trips_on_losses(const settings *s, const akin_collection *collection);
bool run_write_page(run *r);
/* Call it before a report. False in all processes of a team but the first, which then end. */
bool run_reports(run *r);
/* Writes the key, the HTML report and the selected pairs. Returns the exit status. */
int run_report(run *r);

/* All three steps, on the operands. */
int run_search(const settings *s, akin_question question, akin_input_role role);
