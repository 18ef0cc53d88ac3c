/* Bounds what parsing a JSON text will cost. */
#pragma once
#include <stddef.h>

/* Blanks what lies in more than `deepest` brackets. Returns about how many values are left. */
size_t blank_deep_values(char *json, size_t deepest);
