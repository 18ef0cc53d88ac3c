/* The folder of a cache. Files that are not named as packs are never read or removed. */
#pragma once
#include "compare/cache/cache.h"

/* The paths of the packs that have this stamp, the latest first. */
GPtrArray *folder_packs(const char *folder, uint64_t stamp);
/* Makes the folder, and a name for a pack. The caller frees the result. */
char *folder_new_pack(const char *folder, uint64_t stamp);
/* Removes the packs that have gone unused for longest, and what killed runs left half written. */
void folder_trim(const char *folder, cache_limits limits);
