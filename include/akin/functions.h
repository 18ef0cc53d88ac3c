/* Functions as submissions, so that a check can rank their pairs, by any method.
 *
 *     akin_collection_read (AKIN_INPUT_FILES) -> akin_collection_functions -> akin_check
 *
 * The method "functions" scores them as akin_duplicates_find does. The conventions are those of
 * akin.h. */
#ifndef AKIN_FUNCTIONS_H
#define AKIN_FUNCTIONS_H

#include <akin/duplicates.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A submission named PATH:FIRST-LAST for each function that akin_duplicates_find would compare.
 * With `options->named`, there is one for each name in that file instead, spelled as it is there:
 * any lines of a file, or all of it. The result does not borrow `files`. Either options may be
 * NULL. AKIN_EEMPTY if there are no functions. */
akin_status akin_collection_functions(akin_collection **out, const akin_collection *files,
                                      const akin_duplicates_options *wanted,
                                      const akin_options *options, akin_error *err);

#ifdef __cplusplus
}
#endif

#endif
