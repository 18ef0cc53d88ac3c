/* Changes go by tokens, so comments, layout and line ends are none. */
#pragma once
#include "decide/gate/baseline.h"
#include "decide/gate/commit.h"

struct akin_changes {
    char *reference;
    commit commit;
    GHashTable *successors; /* From a file of the commit to today's, unless it is gone. */
    GHashTable *edits;      /* From each of today's files whose text is new to how it came about. */
    akin_duplicates *earlier; /* Those of the commit; NULL if it has no code, or nothing changed. */
    akin_baseline *known;     /* The same as a baseline. */
};

/* The first line of a region of today's code that a change touches, or 0. */
uint32_t changes_touch(const akin_changes *changes, const akin_region *region);

/* Finds an earlier copy in today's code, changed or not. False if too little of it is left. */
bool changes_follow(akin_clone *out, uint32_t *changed_line, const akin_changes *changes,
                    const akin_clone *earlier);
