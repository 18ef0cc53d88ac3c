/* The cheapest way to move masses from some places to others. */
#pragma once
#include "base/list.h"

#include <stdint.h>

enum { DEAREST = 1 << 22 };

typedef struct {
    size_t sources, sinks;
    const int64_t *supplies, *demands; /* Above 0, with equal sums of at most 2^40. */
    const int32_t *costs;              /* For each source, of each sink: from 0 to DEAREST. */
} transport;

/* At most the least cost: that of each mass going to its nearest, seen from the dearer side. */
int64_t transport_bound(const transport *t);

/* The least cost or, as soon as that is known to exceed `limit`, some number above `limit`. */
int64_t transport_cost(const transport *t, int64_t limit);
