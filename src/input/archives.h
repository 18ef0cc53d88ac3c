/* Opens archives as folders. */
#pragma once
#include "input/entry.h"
#include "input/limits.h"

/* Goes by the name. */
bool is_archive(const entry *e);
static inline bool is_container(const entry *e) { return e->kind == ENTRY_FOLDER || is_archive(e); }

/* Lists an archive that lies on disk or has its bytes, at a cost to `left`. One that is damaged
 * gets a problem and the children that could be found; one past a limit gets none. Returns false,
 * with nothing changed, if it is no archive at all. */
bool archive_list(entry *archive, allowance *left);

#define NO_ARCHIVE_REASON "damaged, or not a zip, tar, 7z or rar archive"
