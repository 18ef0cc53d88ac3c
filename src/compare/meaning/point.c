#include "compare/meaning/point.h"

#include "base/vector.h"
#include "compare/meaning/embed.h"

#include <math.h>
#include <string.h>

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

VECTORISED static void add_bytes(float *restrict sum, const int8_t *bytes, float scale) {
    for (size_t k = 0; k < VECTOR_WIDTH; k++) sum[k] += scale * (float)bytes[k];
}

void point_add(float sum[VECTOR_WIDTH], const point *p, float weight) {
    add_bytes(sum, p->bytes, weight * p->scale);
}

void cosine_row(float *out, const point *query, const point *const *others, size_t count) {
    const int8_t *rows[TILE];
    int32_t dots[TILE];
    for (size_t r = 0; r < count; r++) rows[r] = others[r]->bytes;
    dot_kernel_at(0)(dots, query->bytes, rows, count, VECTOR_WIDTH);
    for (size_t r = 0; r < count; r++) out[r] = (float)dots[r] * (query->scale * others[r]->scale);
}

VECTORISED static void scale_dots(float *restrict out, const int32_t *dots, float scale,
                                  const float *scales) {
    for (size_t r = 0; r < TILE; r++) out[r] = (float)dots[r] * (scale * scales[r]);
}

void cosine_table(float (*out)[TILE], const point *const *queries, size_t query_count,
                  const point *others, size_t count) {
    _Static_assert((int)VECTOR_WIDTH == TABLE_WIDTH, "the table's kernel is for points");
    const int8_t *asking[TABLE_QUERIES], *rows[TILE];
    int32_t dots[TABLE_QUERIES][TILE];
    float scales[TILE];
    for (size_t q = 0; q < query_count; q++) asking[q] = queries[q]->bytes;
    for (size_t r = 0; r < TILE; r++) {
        rows[r] = others[MIN(r, count - 1)].bytes;
        scales[r] = others[MIN(r, count - 1)].scale;
    }
    dot_table(dots, asking, query_count, rows, count);
    for (size_t q = 0; q < query_count; q++) scale_dots(out[q], dots[q], queries[q]->scale, scales);
}
