/* The items are sorted 32 times, each time by another part of their signatures, and each is
 * compared with the next few. Items that are alike agree in the first bits of some part, and so
 * stand close together there. Unlike buckets of a fixed width, this takes the same time however
 * the items crowd. A short list gets a wider window, up to all pairs. So does a long one, where
 * more items come between two that are alike. */
#include "compare/functions/signature.h"

#include "base/radix.h"
#include "base/vector.h"
#include "compare/functions/lanes.h"

#include <string.h>

enum { HASHES = SIGNATURE_BITS / 4, ORDERS = SIGNATURE_BITS / 16 };
enum { LONG_LIST = 200000, LONG_LIST_REACH = 4, COMPARISONS = 4 << 20 };

VECTORISED static void find_least(uint32_t *restrict least, const uint32_t *hashes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < HASHES; k++) {
            uint32_t hash = (hashes[i] ^ k * 0x632be59bU) * 0x9e3779b1U;
            hash = (hash ^ hash >> 15) * 0x85ebca6bU;
            least[k] = MIN(least[k], hash);
        }
    }
}

signature signature_of_set(const uint32_t *hashes, size_t count) {
    uint32_t least[HASHES];
    memset(least, 0xff, sizeof least);
    find_least(least, hashes, count);
    signature s = {{0}};
    for (size_t k = 0; k < HASHES; k++) s.words[k / 16] |= mix(least[k], k) >> 60 << k % 16 * 4;
    return s;
}

signature signature_of_vector(const int8_t vector[SIGNATURE_BITS]) {
    signature s = {{0}};
    /* Each part of the signature draws on the whole vector. */
    for (size_t k = 0; k < SIGNATURE_BITS; k++)
        s.words[k / 64] |= (uint64_t)(vector[k * 197 % SIGNATURE_BITS] > 0) << k % 64;
    return s;
}

/* A distance above the place of an item, so that the least is the nearest. */
typedef uint64_t neighbour;

typedef struct {
    signed_item *items;
    size_t count, neighbours, reach;
    neighbour *nearest;    /* For each item, in rising order. */
    signature_lanes *ring; /* The latest `reach` + 1 eights. */
} search;

static void offer(const search *s, uint32_t to, uint32_t other, uint64_t distance,
                  uint64_t *bound) {
    if (distance > *bound) return;
    neighbour *list = s->nearest + to * s->neighbours, offered = distance << 32 | other;
    size_t place = s->neighbours;
    while (place && list[place - 1] > offered) place--;
    if (place == s->neighbours || (place && list[place - 1] == offered)) return;
    memmove(list + place + 1, list + place, (s->neighbours - place - 1) * sizeof *list);
    list[place] = offered;
    *bound = s->items[to].bound = MIN(*bound, list[s->neighbours - 1] >> 32);
}

/* Past the end of the order, the lanes repeat its last item. */
static void fill_lanes(signature_lanes *to, const search *s, const uint64_t *order, size_t first) {
    enum { AHEAD = 3 * LANES };
    for (size_t i = 0; i < LANES; i++) {
        const signed_item *coming =
            &s->items[(uint32_t)order[MIN(first + i + AHEAD, s->count - 1)]];
        __builtin_prefetch(coming);
        __builtin_prefetch(&coming->bound);
        const signed_item *item = &s->items[(uint32_t)order[MIN(first + i, s->count - 1)]];
        for (size_t w = 0; w < SIGNATURE_WORDS; w++) to->words[w][i] = item->bits.words[w];
        to->bounds[i] = item->bound;
        to->kinds[i] = item->kind;
    }
}

/* The low half of each number in `order` is the place of an item. */
static void compare_close(const search *s, const uint64_t *order) {
    lanes_kernel *compare = lanes_kernel_at(0);
    uint64_t distances[LANES * LANES];
    for (size_t eight = 0, slot = 0; eight * LANES < s->count; eight++) {
        slot = slot == s->reach ? 0 : slot + 1;
        signature_lanes *a = &s->ring[slot], *b = a;
        fill_lanes(a, s, order, eight * LANES);
        for (size_t back = 0; back <= MIN(eight, s->reach); back++) {
            for (uint64_t near = compare(distances, a, b); near; near &= near - 1) {
                size_t place = __builtin_ctzll(near), i = place / LANES, j = place % LANES;
                size_t x = eight * LANES + i, y = (eight - back) * LANES + j;
                if (x <= y || x >= s->count) continue;
                offer(s, order[x], order[y], distances[place], &a->bounds[i]);
                offer(s, order[y], order[x], distances[place], &b->bounds[j]);
            }
            b = b == s->ring ? b + s->reach : b - 1;
        }
    }
}

static uint64_t part_of(const signature *s, size_t part) {
    return s->words[part % ORDERS / 4] >> part % 4 * 16 & 0xffff;
}

size_t signatures_bytes(size_t count, size_t neighbours) {
    return count * (sizeof(signed_item) + neighbours * (sizeof(neighbour) + sizeof(set_pair)));
}

static size_t reach_for(size_t count, size_t least) {
    return MAX(COMPARISONS / ORDERS / LANES / count,
               count < LONG_LIST ? least : MAX(least, LONG_LIST_REACH));
}

void signatures_pair(set_pair_list *out, signed_item *items, size_t count, nearness rules) {
    if (count < 2) return;
    bool is_short = rules.is_exhaustive || count * (count - 1) / 2 <= COMPARISONS;
    size_t neighbours = rules.neighbours;
    size_t reach = is_short ? count / LANES : reach_for(count, rules.reach);
    g_autofree signature_lanes *ring = g_new(signature_lanes, reach + 1);
    search s = {items, count, neighbours, reach, g_new(neighbour, count * neighbours), ring};
    for (size_t i = 0; i < count; i++) items[i].bound = rules.most_bits;
    memset(s.nearest, 0xff, count * neighbours * sizeof *s.nearest);
    uint64_t *order = g_new(uint64_t, 2 * count);
    for (size_t part = 0; part < (is_short ? 1 : ORDERS); part++) {
        for (size_t i = 0; i < count; i++)
            order[i] =
                part_of(&items[i].bits, part) << 48 | part_of(&items[i].bits, part + 1) << 32 | i;
        sort_by_top_bits(order, order + count, count, 32);
        compare_close(&s, order);
    }
    g_free(order);
    list_reserve(out, out->count + count * neighbours);
    for (size_t i = 0; i < count * neighbours; i++)
        if (s.nearest[i] != UINT64_MAX)
            *list_push(out) =
                (set_pair){items[i / neighbours].id, items[(uint32_t)s.nearest[i]].id, 0};
    g_free(s.nearest);
}
