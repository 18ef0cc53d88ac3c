/* A new file that takes the place of another in one step, once it is whole and on disk. Until then
 * it has no name where the system allows that, so even a kill leaves nothing behind. One can be
 * open at a time. The calls that fail set errno. */
#pragma once
#include <stdbool.h>

/* Returns its descriptor, which the caller closes, or -1. */
int replacement_open(const char *target, int mode);
bool replacement_commit(int descriptor, const char *target);
/* Ends one, and deletes it unless it was committed. */
void replacement_end(void);
