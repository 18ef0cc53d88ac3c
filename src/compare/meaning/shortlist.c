#include "compare/meaning/shortlist.h"

#include "base/vector.h"

shortlists shortlists_new(const point *queries, size_t count, size_t size, float least) {
    shortlists s = {queries,
                    count,
                    size,
                    NO_POINT,
                    NULL,
                    g_new(neighbour, count * size),
                    g_new(uint32_t, count)};
    for (size_t i = 0; i < count * size; i++) s.places[i] = (neighbour){NO_POINT, least};
    for (size_t i = 0; i < count; i++) s.earliest[i] = NO_POINT;
    return s;
}

void shortlists_clear(shortlists *s) {
    g_free(s->places);
    g_free(s->earliest);
}

static void replace_farthest(neighbour *heap, size_t count, neighbour nearer) {
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < count; i = child) {
        child += heap[MIN(child + 1, count - 1)].cosine < heap[child].cosine;
        if (heap[child].cosine >= nearer.cosine) break;
        heap[i] = heap[child];
    }
    heap[i] = nearer;
}

/* A bit for each. Most tiles hold nothing nearer than what is known. */
VECTORISED static uint32_t those_above(const float cosines[TILE], float least) {
    uint32_t bits = 0;
    for (uint32_t r = 0; r < TILE; r++) bits |= (uint32_t)(cosines[r] > least) << r;
    return bits;
}

static bool may_take(const shortlists *s, uint32_t query, uint32_t other) {
    if (s->first == NO_POINT) return true;
    return s->kinds ? s->kinds[s->first + query] != s->kinds[other] : s->first + query != other;
}

static void offer_tile(const shortlists *s, uint32_t query, const float cosines[TILE],
                       point_range tile) {
    neighbour *heap = &s->places[query * s->size];
    uint32_t bits = those_above(cosines, heap->cosine) & UINT32_MAX >> (TILE - tile.count);
    for (; bits; bits &= bits - 1) {
        uint32_t r = __builtin_ctz(bits), other = tile.first + r;
        if (cosines[r] <= heap->cosine || !may_take(s, query, other)) continue;
        if (s->earliest[query] == NO_POINT) s->earliest[query] = other;
        replace_farthest(heap, s->size, (neighbour){other, cosines[r]});
    }
}

void shortlists_offer(const shortlists *s, const uint32_t *takers, size_t count,
                      const point *others, point_range range) {
    for (size_t done = 0; done < count; done += TABLE_QUERIES) {
        const point *queries[TABLE_QUERIES];
        float cosines[TABLE_QUERIES][TILE];
        size_t batch = MIN(TABLE_QUERIES, count - done);
        for (size_t q = 0; q < batch; q++)
            queries[q] = &s->queries[takers ? takers[done + q] : done + q];
        for (uint32_t r = 0; r < range.count; r += TILE) {
            point_range tile = {range.first + r, MIN(TILE, range.count - r)};
            cosine_table(cosines, queries, batch, others + r, tile.count);
            for (size_t q = 0; q < batch; q++)
                offer_tile(s, queries[q] - s->queries, cosines[q], tile);
        }
    }
}
