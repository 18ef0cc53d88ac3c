/* Successive shortest paths. One source after another ships its mass along the cheapest path to a
 * sink with room, which may send others' mass elsewhere. Each sink has a price that keeps what is
 * shipped so far optimal, so that cost, with the other sources' nearest, bounds the whole. */
#include "learn/transport.h"

#include "base/vector.h"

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

static inline int32_t least_of(const int32_t *values, size_t count) {
    int32_t least = INT32_MAX;
    for (size_t k = 0; k < count; k++) least = MIN(least, values[k]);
    return least;
}

VECTORISED int64_t transport_bound(const transport *t) {
    g_autofree int32_t *nearest = g_new(int32_t, t->sinks);
    for (size_t k = 0; k < t->sinks; k++) nearest[k] = DEAREST;
    int64_t sending = 0, taking = 0;
    for (size_t i = 0; i < t->sources; i++) {
        const int32_t *costs = t->costs + i * t->sinks;
        sending += t->supplies[i] * least_of(costs, t->sinks);
        for (size_t k = 0; k < t->sinks; k++) nearest[k] = MIN(nearest[k], costs[k]);
    }
    for (size_t k = 0; k < t->sinks; k++) taking += t->demands[k] * nearest[k];
    return MAX(sending, taking);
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
    int32_t count = (int32_t)s->t->sinks, *distances = s->distances;
    for (int32_t k = 0; k < count; k++) distances[k] = SETTLED - 1;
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
    return mass * s->t->costs[source * s->t->sinks + sink];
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

int64_t transport_cost(const transport *t, int64_t limit) {
    size_t n = t->sinks;
    g_autofree int32_t *all = g_new0(int32_t, 6 * n + 3 * t->sources);
    g_autofree int64_t *room = g_memdup2(t->demands, n * sizeof *room);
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
    int32_t *nearest = s.seen_in + t->sources;
    int64_t cost = 0;
    for (size_t i = 0; i < t->sources; i++)
        cost += t->supplies[i] * (nearest[i] = least_of(t->costs + i * n, n));
    for (size_t i = 0; i < t->sources && cost <= limit; i++) {
        cost -= t->supplies[i] * nearest[i];
        for (int64_t supply = t->supplies[i]; supply;) cost += ship_some(&s, (int32_t)i, &supply);
    }
    g_free(s.shipments.at);
    return cost;
}
