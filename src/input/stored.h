/* An index stands for the submissions that it stores. */
#pragma once
#include "input/draft.h"

bool source_is_stored(const source *s);

/* Comes once all other files are settled. What the draft has from the same place is not added
 * again, so that nothing is paired with itself. */
akin_status stored_read(draft *d, source *from, akin_error *err);
