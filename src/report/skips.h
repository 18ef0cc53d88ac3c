#pragma once
#include <akin/collection.h>

/* What was skipped, with that first which a teacher must see: one loss of each submission, so that
 * none can crowd out another's; the other losses; and the files of those who have no code. The last
 * `clutter` are no one's work, such as .git. The caller frees the list. */
akin_notice *skips_by_weight(const akin_collection *collection, size_t *count, size_t *clutter);
