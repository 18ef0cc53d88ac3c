/* akin finds source code that is alike.
 *
 * Read a collection, check it, then walk the result or write it as a report:
 *
 *     akin_collection_read -> akin_check -> akin_result_next, akin_result_write
 *
 * A call that can fail returns a status and takes its output first. On failure the output is NULL
 * and `err`, unless NULL, names the cause. Outputs are the caller's, each with one free function
 * that accepts NULL; getters only lend. Collections and results are immutable, so threads may
 * share them. `options` may be NULL for the defaults. The library ends the process only when
 * memory runs out. */
#ifndef AKIN_AKIN_H
#define AKIN_AKIN_H

#include <akin/base.h>
#include <akin/check.h>
#include <akin/collection.h>
#include <akin/eval.h>
#include <akin/evidence.h>
#include <akin/labels.h>
#include <akin/report.h>
#include <akin/work.h>

#endif
