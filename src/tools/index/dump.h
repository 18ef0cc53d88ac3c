/* Streams the rows of a Stack Exchange Posts.xml: plain, compressed, in an archive or from a pipe.
 */
#pragma once
#include <akin/akin.h>

/* Goes by the name, and for a folder or 7z archive by the names in it. A pipe is taken to be a
 * dump. */
bool holds_posts(const char *path);

typedef struct dump_row dump_row;

/* NULL if it has no such attribute. The caller frees it. */
char *dump_attribute(const dump_row *row, const char *name);

/* Stops early, without an error, if `visit` returns false. */
akin_status dump_read(const char *path, bool (*visit)(const dump_row *, void *context),
                      void *context, akin_error *err);
