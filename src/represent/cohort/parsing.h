#pragma once
#include "represent/cohort/cohort.h"

/* Fills in `programs`, and what the method makes of each. A standing is the method's
 * `unrepresented` where it made nothing, and else 0. False if the work has failed. */
bool parse_programs(cohort *c, const void *context, const akin_options *options);
