#include "meaning/model.h"

#include "base/error.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "a model is mapped as it lies in its file");

static const char MAGIC[8] = "akinmodl";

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

/* Beside the program, as in the build tree, or else where it is installed. */
static char *shipped_path(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    static const char *const places[] = {".", "..", "../share/akin"};
    for (size_t i = 0; program && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], "default.model", NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&path);
    }
    return g_strdup(AKIN_DATA_FOLDER "/default.model");
}

/* What is wrong with the file, or NULL. */
static const char *lay_out(model *m) {
    const char *bytes = g_mapped_file_get_contents(m->file);
    size_t size = g_mapped_file_get_length(m->file);
    if (size < sizeof(model_header) || memcmp(bytes, MAGIC, sizeof MAGIC) != 0)
        return "is not a model of akin's";
    m->header = (const model_header *)bytes;
    if (m->header->version > MODEL_VERSION) return "was written by a newer akin; upgrade to use it";
    if (size != bytes_for(m->header->count)) return "is damaged: it has the wrong length";
    if (m->header->version != MODEL_VERSION ||
        XXH3_64bits(bytes + CHECKED_FROM, size - CHECKED_FROM) != m->header->checksum)
        return "is damaged: its checksum is wrong";
    m->index.buckets = (const uint32_t *)(m->header + 1);
    m->index.keys = m->index.buckets + BUCKET_COUNT + 1;
    m->rows = (const model_row *)(m->index.keys + m->header->count);
    for (size_t b = 0; b <= BUCKET_COUNT; b++)
        if (m->index.buckets[b] > m->header->count) return "is damaged: its index is wrong";
    return NULL;
}

akin_status model_open(model *out, const char *path, akin_error *err) {
    g_autofree char *name = path ? g_strdup(path) : shipped_path();
    struct stat status;
    *out = (model){0};
    if (stat(name, &status) != 0)
        return fail(err, AKIN_EIO, "cannot read the model %s: %s", name, g_strerror(errno));
    if (!S_ISREG(status.st_mode)) return fail(err, AKIN_EIO, "the model %s is not a file", name);
    g_autoptr(GError) error = NULL;
    out->file = g_mapped_file_new(name, FALSE, &error);
    if (!out->file) return fail(err, AKIN_EIO, "cannot read the model: %s", error->message);
    const char *fault = lay_out(out);
    if (!fault) return AKIN_OK;
    model_close(out);
    return fail(err, AKIN_EINVAL, "%s %s", name, fault);
}

void model_close(model *m) { g_clear_pointer(&m->file, g_mapped_file_unref); }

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
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(path, (const char *)file->data, file->len, &error)) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the model: %s", error->message);
}
