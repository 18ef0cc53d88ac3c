/* The cheapest way to move masses from some places to others. */
#pragma once
#include "base/list.h"
#include "learn/lanes.h"

#include <stdint.h>

enum { DEAREST = 1 << 22 };

typedef struct {
    size_t sources, sinks;
    const int64_t *supplies, *demands; /* Above 0, with equal sums of at most 2^40. */
    /* For each source, a row with that of each sink: from 0 to DEAREST. That greatest cost fills
     * the row up to whole_lanes(sinks). */
    const int32_t *costs;
} transport;

/* At most the least cost, and mostly close to it, in a fraction of the time. */
int64_t transport_bound(const transport *t);

/* The least cost. */
int64_t transport_cost(const transport *t);
