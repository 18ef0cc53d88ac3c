/* A few rounds of Sinkhorn's scaling (Cuturi, 2013). Each source spreads its mass over the sinks by
 * an appeal that halves with each HALVING of cost, and a sink that gets too much grows dearer. The
 * bits of a float stand in for its logarithm, which is near enough for a guess. */
#include "learn/prices.h"

#include "base/vector.h"
#include "learn/lanes.h"

enum { ROUNDS = 8, HALVING = DEAREST >> 7, MOST_HALVINGS = 40 };
enum { BITS_OF_ONE = 127 << 23, LONGEST_STEP = 2 << 23, BITS_A_COST = (1 << 23) / HALVING };

typedef union {
    int32_t bits;
    float value;
} number;

/* From 0 to those of 2^100, even if it is no number. */
INLINE int32_t bits_of(float x) { return CLAMP((number){.value = x}.bits, 0, 227 << 23); }

INLINE float appeal_of(int32_t cost) {
    return (number){BITS_OF_ONE - MIN(cost, MOST_HALVINGS * HALVING) * BITS_A_COST}.value;
}

INLINE void spread(float *restrict taken, const float *restrict appeals,
                   const float *restrict scales, size_t width, float supply) {
    float sums[LANES] = {0};
    for (size_t at = 0; at < width; at += LANES)
        EACH_LANE(k) sums[k] += appeals[at + k] * scales[at + k];
    float share = supply / sum_of_lanes(sums);
    for (size_t at = 0; at < width; at += LANES)
        EACH_LANE(k) taken[at + k] += share * appeals[at + k];
}

/* Steps beyond what would balance a sink, which saves rounds. */
INLINE float overshoot(float from, float to) {
    int32_t bits = bits_of(to), step = CLAMP(bits - bits_of(from), -LONGEST_STEP, LONGEST_STEP);
    return (number){MAX(bits + step * 5 / 8, 0)}.value;
}

VECTORISED void guess_prices(int32_t *out, const transport *t) {
    size_t n = t->sinks, width = whole_lanes(n);
    if (!n) return;
    g_autofree float *scales = g_new(float, (t->sources + 3) * width);
    float *demands = scales + width, *taken = demands + width, *appeals = taken + width;
    for (size_t i = 0; i < t->sources; i++) {
        const int32_t *costs = t->costs + i * width;
        int32_t least = least_of(costs, width);
        for (size_t k = 0; k < width; k++) appeals[i * width + k] = appeal_of(costs[k] - least);
    }
    for (size_t k = 0; k < width; k++) scales[k] = demands[k] = k < n ? (float)t->demands[k] : 0;
    for (int round = 0; round < ROUNDS; round++) {
        memset(taken, 0, width * sizeof *taken);
        for (size_t i = 0; i < t->sources; i++)
            spread(taken, appeals + i * width, scales, width, (float)t->supplies[i]);
        for (size_t k = 0; k < width; k++) taken[k] = demands[k] / taken[k];
        for (size_t k = 0; k < width; k++)
            scales[k] = round ? overshoot(scales[k], taken[k]) : taken[k];
    }
    for (size_t k = 0; k < width; k++) out[k] = -(bits_of(scales[k]) / BITS_A_COST);
    int32_t cheapest = least_of(out, n);
    for (size_t k = 0; k < width; k++)
        out[k] = k < n ? MIN(out[k] - cheapest, DEAREST - 1) : DEAREST;
}
