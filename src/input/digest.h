/* Each extends a digest by all that a check could depend on, and by nothing else: not what was left
 * out, nor how the inputs were ordered or cut into tasks. */
#pragma once
#include "input/draft.h"

uint64_t digest_file(uint64_t digest, const draft_file *file);
/* The submissions of a settled draft, and the folders that they lie in. */
uint64_t digest_owners(uint64_t digest, const draft *d);
