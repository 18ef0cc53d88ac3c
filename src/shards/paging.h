/* Keeps mapped shards from filling the process's memory. Their pages come in when they are read,
 * and only the last few stretches stay. Any pointer into a map stays good all the same. Memory is
 * a matter of the whole process, so this is too. */
#pragma once
#include <stddef.h>

/* Read-only. NULL sets errno. */
void *paging_map(int descriptor, size_t size);
void paging_unmap(void *map);

/* Says that these bytes were just read, or are about to be. They may lie anywhere, and while
 * nothing is mapped it costs one load. Any thread may call it. */
void paging_touch(const void *bytes, size_t size);
