#pragma once
#include "input/draft.h"

/* Fills the draft from the inputs. On success its owners are sorted by name with the starter code
 * first, its files by owner and path, and all of them are to be compared. */
akin_status gather_inputs(draft *d, const akin_input *inputs, size_t count, akin_error *err);
