#pragma once
#include "input/entry.h"

/* Adds each source file below `root` to `owner`, once. `language` may be NULL. */
void walk_folder(draft *d, const entry *root, draft_owner *owner, const akin_language *language);
