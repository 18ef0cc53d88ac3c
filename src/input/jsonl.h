/* JSON Lines: an object a line, with the members `id`, `lang` and `code`. */
#pragma once
#include "input/draft.h"

/* Goes by the name: NAME.jsonl, or that with the extension of a compression. */
bool jsonl_is_named(const char *path);

/* Adds each row as a file of `owner` or, if that is NULL, as a submission of its own. What cannot
 * be used becomes a notice. */
void jsonl_read(draft *d, const source *from, draft_owner *owner);
