#include "compare/meaning/embed.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

VECTORISED static void add_row(float *restrict sum, const model_row *row, float times) {
    float step = row->step * times;
    for (size_t i = 0; i < ROW_WIDTH / 2; i++) {
        sum[i] += ((float)(row->nibbles[i] & 15) - 7.5F) * step;
        sum[i + ROW_WIDTH / 2] += ((float)(row->nibbles[i] >> 4) - 7.5F) * step;
    }
}

/* Sums in lanes, so that the order is the same with and without vector instructions. */
float make_unit(float *vector, size_t width) {
    enum { LANES = 16 };
    float lanes[LANES] = {0}, sum = 0;
    for (size_t i = 0; i < width; i += LANES)
        for (size_t k = 0; k < LANES; k++) lanes[k] += vector[i + k] * vector[i + k];
    for (size_t k = 0; k < LANES; k++) sum += lanes[k];
    float length = sqrtf(sum), scale = isnormal(length) ? 1 / length : 0;
    if (scale == 0) memset(vector, 0, width * sizeof *vector);
    for (size_t i = 0; i < width; i++) vector[i] *= scale;
    return scale == 0 ? 0 : length;
}

static float weight_at(const model *m, uint32_t row, feature key) {
    return row == NO_ROW ? m->header->unknown[kind_of(key)] : m->rows[row].weight;
}

float weight_in_sketch(const model *m, feature key) {
    return weight_at(m, row_of_key(m->index, key), key);
}

void embed(float out[VECTOR_WIDTH], const model *m, const bag *b) {
    /* All rows are on their way from memory before the first is needed. */
    g_autofree uint32_t *rows = g_new(uint32_t, b->count);
    for (uint32_t i = 0; i < b->count; i++)
        __builtin_prefetch(&m->index.buckets[b->features[i] >> (32 - BUCKET_BITS)]);
    for (uint32_t i = 0; i < b->count; i++)
        __builtin_prefetch(&m->index.keys[m->index.buckets[b->features[i] >> (32 - BUCKET_BITS)]]);
    for (uint32_t i = 0; i < b->count; i++) {
        rows[i] = row_of_key(m->index, feature_key(b->features[i]));
        for (size_t at = 0; rows[i] != NO_ROW && at <= sizeof(model_row); at += 64)
            __builtin_prefetch((const char *)&m->rows[rows[i]] + at);
    }
    memset(out, 0, VECTOR_WIDTH * sizeof *out);
    for (uint32_t i = 0; i < b->count; i++) {
        feature key = feature_key(b->features[i]);
        float times = times_of(b->features[i]);
        if (rows[i] != NO_ROW) add_row(out, &m->rows[rows[i]], times);
        add_to_sketch(out + ROW_WIDTH, key, times * weight_at(m, rows[i], key));
    }
    make_unit(out, ROW_WIDTH);
    make_unit(out + ROW_WIDTH, SKETCH_WIDTH);
}
