/* `akin compare` for two trees: which function is which. */
#pragma once
#include "options.h"

/* `is_chosen` is false if only the kind of the inputs led here. Returns the exit status. */
int compare_port(const settings *s, bool is_chosen);
