/* Lists entries that are left out for one reason: a few by name, and more by their number. */
#pragma once
#include "input/draft.h"

enum { MOST_NAMED = 3 };

/* All zeros is empty. */
typedef struct {
    const char *folder, *reason;
    const char *paths[MOST_NAMED];
    size_t count;
    bool is_loss;
} tally;

/* Starts a new count if the folder or the reason differs. The strings must last until then. */
void tally_add(tally *t, draft *d, const char *folder, const char *path, const char *reason);
void tally_end(tally *t, draft *d);
