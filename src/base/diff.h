/* What two sequences have in common, in order. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#define DIFF_NONE UINT32_MAX

/* For each item of `a`, the place of its partner in `b`, or DIFF_NONE. Partners are equal, and
 * their places rise. Short sequences get as many as possible; the time is near linear for long
 * ones. g_free releases the result. */
uint32_t *diff(const uint32_t *a, uint32_t a_count, const uint32_t *b, uint32_t b_count);
