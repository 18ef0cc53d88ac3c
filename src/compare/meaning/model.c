#include "compare/meaning/model.h"

#include "base/model_file.h"
#include "base/shipped.h"

#include <math.h>
#include <string.h>

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "a model is mapped as it lies in its file");

static const char MAGIC[8] = MODEL_MAGIC;

enum {
    BUCKET_BYTES = (BUCKET_COUNT + 1) * sizeof(uint32_t),
    CHECKED_FROM = offsetof(model_header, checksum) + sizeof(uint64_t),
};

uint32_t *buckets_for(const feature *keys, uint32_t count) {
    uint32_t *buckets = g_new0(uint32_t, BUCKET_COUNT + 1);
    for (uint32_t i = 0; i < count; i++) buckets[(keys[i] >> (32 - BUCKET_BITS)) + 1]++;
    for (size_t b = 0; b < BUCKET_COUNT; b++) buckets[b + 1] += buckets[b];
    return buckets;
}

static size_t bytes_for(size_t count) {
    return sizeof(model_header) + BUCKET_BYTES + count * (sizeof(feature) + sizeof(model_row));
}

enum { SPOT_BYTES = 32 << 20 };

static bool are_finite(const float *numbers, size_t count) {
    while (count && isfinite(numbers[count - 1])) count--;
    return !count;
}

/* What is wrong with the file, or NULL. */
static const char *lay_out(void *out, GBytes *file) {
    model *m = out;
    size_t size;
    const char *bytes = g_bytes_get_data(file, &size);
    if (size < sizeof(model_header) || memcmp(bytes, MAGIC, sizeof MAGIC) != 0)
        return "is not a model of akin's default method";
    m->header = (const model_header *)bytes;
    if (m->header->version > MODEL_VERSION) return "was written by a newer akin; upgrade to use it";
    if (size != bytes_for(m->header->count)) return "is damaged: it has the wrong length";
    if (m->header->version != MODEL_VERSION ||
        XXH3_64bits(bytes + CHECKED_FROM, size - CHECKED_FROM) != m->header->checksum)
        return "is damaged: its checksum is wrong";
    if (!are_finite(m->header->unknown, KIND_SLOTS) ||
        !are_finite(m->header->clue_weights, CLUE_COUNT))
        return "is damaged: a weight is not a finite number";
    m->index.buckets = (const uint32_t *)(m->header + 1);
    m->index.keys = m->index.buckets + BUCKET_COUNT + 1;
    m->rows = (const model_row *)(m->index.keys + m->header->count);
    for (size_t b = 0; b <= BUCKET_COUNT; b++)
        if (m->index.buckets[b] > m->header->count) return "is damaged: its index is wrong";
    m->file = g_bytes_ref(file);
    m->spots = memo_new(SPOT_BYTES);
    return NULL;
}

akin_status model_open(model *out, const char *path, akin_error *err) {
    *out = (model){0};
    return model_file_read(out, lay_out, "default", path, err);
}

void model_close(model *m) {
    g_clear_pointer(&m->file, g_bytes_unref);
    g_clear_pointer(&m->spots, memo_free);
}

akin_status model_write(const model *m, const char *path, akin_error *err) {
    size_t count = m->header->count;
    g_autoptr(GByteArray) file = g_byte_array_sized_new(bytes_for(count));
    g_byte_array_append(file, (const uint8_t *)m->header, sizeof(model_header));
    g_byte_array_append(file, (const uint8_t *)m->index.buckets, BUCKET_BYTES);
    g_byte_array_append(file, (const uint8_t *)m->index.keys, count * sizeof(feature));
    g_byte_array_append(file, (const uint8_t *)m->rows, count * sizeof(model_row));
    model_header *header = (model_header *)file->data;
    memcpy(header->magic, MAGIC, sizeof MAGIC);
    header->version = MODEL_VERSION;
    header->checksum = XXH3_64bits(file->data + CHECKED_FROM, file->len - CHECKED_FROM);
    return write_data_file(file->data, file->len, "model", path, err);
}
