/* Runs a job in the ways that a large run goes: in memory, on disk, and in a team of threads that
 * stand for processes. */
#pragma once
#include "support.h"

/* Makes its calls with `options`, and returns its result as text that g_free releases. It calls
 * akin_work_leave before it writes a report, and only rank 0's text counts. It may not assert. */
typedef char *shared_job(const akin_options *options, unsigned rank, void *context);

/* Runs it on `size` ranks, with shards in the folder "work", and returns rank 0's text. `memory`
 * may be 0. The shards stay unless `is_done`. `tally`, unless NULL, gets the sum over the ranks. */
char *run_in_team(shared_job *job, void *context, unsigned size, size_t memory, bool is_done,
                  akin_work_tally *tally);

/* Fails unless the job gives one text with no work, on disk, on 2 and 3 ranks, and when it takes up
 * the shards of a run before. Returns that text. */
char *assert_same_when_shared(shared_job *job, void *context);

/* Ends a job: leaves the team, and returns the report, which only rank 0 writes. */
char *report_in_team(const akin_result *result, const akin_options *options, unsigned rank,
                     akin_format format);
