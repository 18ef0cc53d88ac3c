/* Successive shortest paths. One source after another ships its mass along the cheapest path to a
 * sink with room, which may send others' mass elsewhere. Each sink has a price that keeps what is
 * shipped so far optimal. The prices start from a guess, which keeps the paths short. */
#include "learn/transport.h"

#include "base/vector.h"
#include "learn/prices.h"

#define SETTLED INT32_MAX

typedef struct {
    uint32_t source, sink, next; /* The sink's next shipment. Number 0 is none. */
    int64_t mass;
} shipment;

typedef struct {
    const transport *t;
    LIST(shipment) shipments;
    int64_t *room;
    /* For each sink. In a search, its distance moves to `reached_at` when it is settled. */
    int32_t *first, *prices, *distances, *reached_at, *reached_from, *settled;
    int32_t *left_by,
        *seen_in; /* For each source: the shipment that a path takes back, and when. */
    int32_t searches;
} solver;

/* What all mass pays on its cheapest route, prices included, less what the sinks earn when they are
 * full. Whatever the prices, no transport costs less. */
VECTORISED static int64_t bound_at(const transport *t, const int32_t *prices) {
    int64_t bound = 0;
    size_t width = whole_lanes(t->sinks);
    for (size_t i = 0; i < t->sources; i++) {
        const int32_t *costs = t->costs + i * width;
        int32_t least = INT32_MAX;
        for (size_t k = 0; k < width; k++) least = MIN(least, costs[k] + prices[k]);
        bound += t->supplies[i] * least;
    }
    for (size_t k = 0; k < t->sinks; k++) bound -= t->demands[k] * prices[k];
    return bound;
}

int64_t transport_bound(const transport *t) {
    g_autofree int32_t *prices = g_new(int32_t, whole_lanes(t->sinks));
    guess_prices(prices, t);
    return bound_at(t, prices);
}

static inline void relax(int32_t *restrict distances, int32_t *restrict from, const int32_t *costs,
                         const int32_t *prices, size_t count, int32_t source, int32_t base) {
    for (size_t k = 0; k < count; k++) {
        int32_t through = base + costs[k] + prices[k], old = distances[k];
        int32_t is_nearer = -((through < old) & (old != SETTLED));
        distances[k] = (through & is_nearer) | (old & ~is_nearer);
        from[k] = (source & is_nearer) | (from[k] & ~is_nearer);
    }
}

/* Returns the nearest sink with room, and raises the prices of those that are nearer. */
VECTORISED static int32_t search(solver *s, int32_t source) {
    int32_t sinks = (int32_t)s->t->sinks, count = (int32_t)whole_lanes(sinks),
            *distances = s->distances;
    for (int32_t k = 0; k < count; k++) distances[k] = SETTLED - (k < sinks);
    relax(distances, s->reached_from, s->t->costs + (size_t)source * count, s->prices, count,
          source, 0);
    s->seen_in[source] = ++s->searches;
    for (int32_t settled = 0;;) {
        int32_t least = least_of(distances, count), sink = count;
        for (int32_t k = 0; k < count; k++)
            sink = MIN(sink, k | (-(distances[k] != least) & INT32_MAX));
        if (s->room[sink]) {
            while (settled--) s->prices[s->settled[settled]] += least - s->reached_at[settled];
            return sink;
        }
        distances[sink] = SETTLED;
        s->reached_at[settled] = least;
        s->settled[settled++] = sink;
        for (int32_t at = s->first[sink]; at; at = (int32_t)s->shipments.at[at].next) {
            int32_t other = (int32_t)s->shipments.at[at].source;
            if (!s->shipments.at[at].mass || s->seen_in[other] == s->searches) continue;
            s->seen_in[other] = s->searches;
            s->left_by[other] = at;
            const int32_t *costs = s->t->costs + (size_t)other * count;
            relax(distances, s->reached_from, costs, s->prices, count, other,
                  least - costs[sink] - s->prices[sink]);
        }
    }
}

/* Returns what that adds to the cost. */
static int64_t ship(solver *s, uint32_t source, uint32_t sink, int64_t mass) {
    uint32_t at = s->first[sink];
    while (at && s->shipments.at[at].source != source) at = s->shipments.at[at].next;
    if (!at) {
        *list_push(&s->shipments) = (shipment){source, sink, s->first[sink], 0};
        s->first[sink] = (int32_t)(at = s->shipments.count - 1);
    }
    s->shipments.at[at].mass += mass;
    return mass * s->t->costs[source * whole_lanes(s->t->sinks) + sink];
}

/* Ships as much of `*supply` as one path takes, and returns what that adds to the cost. */
static int64_t ship_some(solver *s, int32_t source, int64_t *supply) {
    int32_t end = search(s, source);
    int64_t mass = MIN(*supply, s->room[end]), cost = 0;
    for (int32_t at = s->reached_from[end]; at != source;) {
        shipment back = s->shipments.at[s->left_by[at]];
        mass = MIN(mass, back.mass);
        at = s->reached_from[back.sink];
    }
    *supply -= mass;
    s->room[end] -= mass;
    for (int32_t sink = end;;) {
        int32_t at = s->reached_from[sink];
        cost += ship(s, at, sink, mass);
        if (at == source) return cost;
        sink = (int32_t)s->shipments.at[s->left_by[at]].sink;
        cost += ship(s, at, sink, -mass);
    }
}

int64_t transport_cost(const transport *t) {
    size_t n = whole_lanes(t->sinks);
    g_autofree int32_t *all = g_new0(int32_t, 6 * n + 2 * t->sources);
    g_autofree int64_t *room = g_memdup2(t->demands, t->sinks * sizeof *room);
    solver s = {t,
                {0},
                room,
                all,
                all + n,
                all + 2 * n,
                all + 3 * n,
                all + 4 * n,
                all + 5 * n,
                all + 6 * n,
                all + 6 * n + t->sources,
                0};
    *list_push(&s.shipments) = (shipment){0};
    guess_prices(s.prices, t);
    int64_t cost = 0;
    for (size_t i = 0; i < t->sources; i++)
        for (int64_t supply = t->supplies[i]; supply;) cost += ship_some(&s, (int32_t)i, &supply);
    g_free(s.shipments.at);
    return cost;
}
