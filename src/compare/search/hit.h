#pragma once
#include "input/store/store.h"

#include <akin/index.h>

/* Reads an entry for showing. The caller clears it whatever happens. */
akin_hit hit_read(store *s, int64_t id, float score);
void hit_clear(akin_hit *hit);
