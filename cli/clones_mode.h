/* What `akin clones` lists, and which options make sense there. The calls that return a bool print
 * the error when they return false. */
#pragma once
#include "options.h"

typedef enum { CLASSES, PAIRS_OF_FUNCTIONS, PAIRS_OF_FILES } clones_mode;

clones_mode mode_of(const settings *s);
/* For the command line alone. */
bool options_fit(const settings *s, clones_mode mode);
/* Whether all that is asked has what it needs, once the project's settings are added. */
bool needs_are_met(const settings *s, const settings *command_line);
