/* In Python, equal tokens are other code if a statement stands in another block. */
#pragma once
#include "decide/gate/code.h"

/* Given equal tokens in `r` and from `there` on: the first of `r` whose statement is nested
 * otherwise, or `r.end`. The width of an indent does not count, nor where the whole stands. */
uint32_t first_nested_otherwise(const source *s, token_range r, const source *other,
                                uint32_t there);

/* Whether two copies have the same tokens in the same blocks. */
bool are_equal_copies(const akin_clone *a, const akin_clone *b);
