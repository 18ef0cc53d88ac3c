#include "meaning/space.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "meaning/dots.h"
#include "meaning/embed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 64, /* Rows that stay in the nearest cache while queries pass over them. */
    QUERIES_AT_ONCE = 128,
    PAIRS_AT_ONCE = 4096,
    LARGE_SPACE = 10000, /* In a larger one, the search reads only the first half of each vector. */
};

VECTORISED static int32_t round_to_bytes(int8_t *restrict out, const float *vector) {
    int32_t most = 0, squares = 0; /* Positive floats are ordered as their bits are. */
    for (size_t k = 0; k < VECTOR_WIDTH; k++) {
        int32_t bits;
        memcpy(&bits, &vector[k], sizeof bits);
        most = MAX(most, bits & INT32_MAX);
    }
    float largest;
    memcpy(&largest, &most, sizeof largest);
    float scale = isnormal(largest) ? 127 / largest : 0;
    for (size_t k = 0; k < VECTOR_WIDTH; k++) {
        out[k] = (int8_t)((int32_t)(vector[k] * scale + 128.5F) - 128);
        squares += out[k] * out[k];
    }
    return squares;
}

point point_from(const float vector[VECTOR_WIDTH]) {
    point p;
    int32_t squares = round_to_bytes(p.bytes, vector);
    p.scale = squares ? 1 / sqrtf((float)squares) : 0;
    return p;
}

point point_of_bag(const model *m, const bag *b) {
    float vector[VECTOR_WIDTH];
    embed(vector, m, b);
    return point_from(vector);
}

space space_new(size_t count) {
    space s = {aligned_alloc(DOT_STRIDE, (count + 1) * VECTOR_WIDTH), g_new(float, count), count};
    if (!s.bytes) g_error("out of memory");
    return s;
}

void space_put(const space *s, size_t index, const point *p) {
    memcpy(s->bytes[index], p->bytes, sizeof p->bytes);
    s->scales[index] = p->scale;
}

void space_clear(space *s) {
    free(s->bytes);
    g_free(s->scales);
}

typedef struct {
    const space *space;
    size_t neighbours;
    const uint8_t *kinds;
    set_pair *best; /* For each point, a heap with the farthest on top. Unused ones have a == b. */
} search;

static void replace_farthest(set_pair *heap, size_t count, set_pair pair) {
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < count; i = child) {
        child += child + 1 < count && heap[child + 1].score < heap[child].score;
        if (heap[child].score >= pair.score) break;
        heap[i] = heap[child];
    }
    heap[i] = pair;
}

/* Most tiles of a large space hold nothing nearer than what is known. */
VECTORISED static bool any_above(const int32_t *dots, const float *scales, size_t count,
                                 float least) {
    int above = 0;
    for (size_t r = 0; r < count; r++) above += (float)dots[r] * scales[r] > least;
    return above;
}

static void search_block(void *context, G_GNUC_UNUSED void *scratch, size_t block) {
    const search *job = context;
    const space *s = job->space;
    dot_kernel *kernel = dot_kernel_at(0);
    size_t width = s->count > LARGE_SPACE ? VECTOR_WIDTH / 2 : VECTOR_WIDTH;
    size_t first_query = block * QUERIES_AT_ONCE,
           end = MIN(first_query + QUERIES_AT_ONCE, s->count);
    for (size_t first = 0; first < s->count; first += TILE) {
        const int8_t *rows[TILE];
        int32_t dots[TILE];
        size_t count = MIN(TILE, s->count - first);
        for (size_t r = 0; r < count; r++) rows[r] = s->bytes[first + r];
        for (uint32_t a = first_query; a < end; a++) {
            set_pair *heap = &job->best[a * job->neighbours];
            kernel(dots, s->bytes[a], rows, count, width);
            if (!any_above(dots, s->scales + first, count, heap->score)) continue;
            for (uint32_t b = first; b < first + count; b++) {
                set_pair pair = {a, b, (float)dots[b - first] * s->scales[b]};
                if (pair.score > heap->score &&
                    (job->kinds ? job->kinds[a] != job->kinds[b] : a != b))
                    replace_farthest(heap, job->neighbours, pair);
            }
        }
    }
}

set_pair_list space_nearest(const space *s, size_t neighbours, const uint8_t *kinds,
                            const akin_options *options) {
    size_t count = s->count * neighbours,
           blocks = (s->count + QUERIES_AT_ONCE - 1) / QUERIES_AT_ONCE;
    search job = {s, neighbours, kinds, g_new(set_pair, count)};
    for (size_t i = 0; i < count; i++) job.best[i] = (set_pair){0, 0, -INFINITY};
    parallel_run(&(parallel_loop){"searching", blocks, &job, .each = search_block}, options);
    set_pair_list pairs = {job.best, count, count};
    set_pairs_tidy(&pairs);
    return pairs;
}

typedef struct {
    const space *space;
    set_pair *pairs;
    size_t count;
} measuring;

static void measure_piece(void *context, G_GNUC_UNUSED void *scratch, size_t piece) {
    const measuring *job = context;
    const space *s = job->space;
    dot_kernel *kernel = dot_kernel_at(0);
    set_pair *p = job->pairs + piece * PAIRS_AT_ONCE;
    for (const set_pair *end = job->pairs + MIN((piece + 1) * PAIRS_AT_ONCE, job->count);
         p < end;) {
        const int8_t *rows[TILE];
        int32_t dots[TILE];
        size_t count = 0;
        for (; count < TILE && p + count < end && p[count].a == p->a; count++)
            rows[count] = s->bytes[p[count].b];
        kernel(dots, s->bytes[p->a], rows, count, VECTOR_WIDTH);
        for (size_t r = 0; r < count; r++, p++)
            p->score = (float)dots[r] * (s->scales[p->a] * s->scales[p->b]);
    }
}

void space_measure(const space *s, set_pair *pairs, size_t count, const akin_options *options) {
    measuring job = {s, pairs, count};
    size_t pieces = (count + PAIRS_AT_ONCE - 1) / PAIRS_AT_ONCE;
    parallel_run(&(parallel_loop){NULL, pieces, &job, .each = measure_piece}, options);
}
