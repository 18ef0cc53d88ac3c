#pragma once
#include "input/circles.h"
#include "input/draft.h"

/* Reads a list of teams, a team a line, and adds a circle for each. `owners` are those of the
 * circles' submissions, in their order. */
akin_status teams_read(circles *c, const draft *d, draft_owner *const *owners, const char *path,
                       akin_error *err);
