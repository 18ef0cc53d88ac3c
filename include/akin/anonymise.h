/* Replaces the students' names with stand-ins, such as student-007. docs/reference.md describes it,
 * and akin.h has the conventions.
 *
 *     akin_key_read -> akin_key_rename -> akin_check -> akin_key_mask -> reports, akin_key_write
 *
 * The check sees the texts as they were, so the scores are those of a run with names. The two calls
 * that change a collection must be the only ones to use it at the time. */
#ifndef AKIN_ANONYMISE_H
#define AKIN_ANONYMISE_H

#include <akin/collection.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Says who each stand-in is. */
typedef struct akin_key akin_key;

/* Those in the file keep their stand-ins. A file that does not exist gives an empty key, and one
 * that is no key AKIN_EINVAL. */
akin_status akin_key_read(akin_key **out, const char *path, akin_error *err);
void akin_key_free(akin_key *key);

/* Renames and reorders the submissions, takes names out of paths and notices, and adds the new
 * people to the key. */
void akin_key_rename(akin_key *key, akin_collection *collection);
/* Overwrites the names in the texts of a collection that was renamed. No token moves. */
void akin_key_mask(const akin_key *key, akin_collection *collection, const akin_options *options);

/* As CSV. Flushes `stream`. */
akin_status akin_key_write(const akin_key *key, FILE *stream, akin_error *err);

#ifdef __cplusplus
}
#endif

#endif
