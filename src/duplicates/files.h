/* Files that are copies of each other as a whole. */
#pragma once
#include "duplicates/found.h"

/* Where several classes only show parts of such files, adds one class for them, and leaves those
 * with no copies. */
void files_join(findings *found, const source_set *sources);
