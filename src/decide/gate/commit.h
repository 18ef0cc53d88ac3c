/* The files of a collection as they were in a commit. */
#pragma once
#include <akin/gate.h>
#include <glib.h>

typedef struct {
    /* Each file that was there, under today's path, and the source files that are gone. NULL if no
     * file differs. */
    akin_collection *files;
    GPtrArray *changed; /* Today's files that are not the same in the commit, or not in it. */
} commit;

akin_status commit_read(commit *out, const akin_collection *today,
                        const akin_changes_options *since, const akin_options *options,
                        akin_error *err);
void commit_clear(commit *c);

/* Every akin_file of a collection. */
GPtrArray *files_of(const akin_collection *collection);
