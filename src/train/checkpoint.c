/* The file is the state's parts as they lie in memory, and then a checksum. It is for the akin
 * that wrote it, and is removed when the training ends. */
#include "train/checkpoint.h"

#include "base/error.h"

#include <string.h>

enum { PART_COUNT = 4 };

typedef struct {
    struct {
        void *at;
        size_t size;
    } of[PART_COUNT];
    size_t size;
} parts;

static parts parts_of(const training_state *s) {
    parts p = {{{(void *)&s->progress, sizeof s->progress},
                {s->network.learned, parameter_bytes(&s->network)},
                {(void *)s->best.header, sizeof(model_header)},
                {(void *)s->best.rows, s->network.count * sizeof(model_row)}},
               0};
    for (size_t i = 0; i < PART_COUNT; i++) p.size += p.of[i].size;
    return p;
}

akin_status checkpoint_write(const training_state *s, const char *path, akin_error *err) {
    parts p = parts_of(s);
    g_autoptr(GByteArray) file = g_byte_array_sized_new(p.size + sizeof(uint64_t));
    for (size_t i = 0; i < PART_COUNT; i++) g_byte_array_append(file, p.of[i].at, p.of[i].size);
    uint64_t checksum = XXH3_64bits(file->data, file->len);
    g_byte_array_append(file, (const uint8_t *)&checksum, sizeof checksum);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(path, (const char *)file->data, file->len, &error)) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the checkpoint: %s", error->message);
}

akin_status checkpoint_read(training_state *s, const char *path, akin_error *err) {
    g_autofree char *file = NULL;
    size_t size;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &file, &size, &error))
        return fail(err, AKIN_EIO, "cannot resume: %s", error->message);
    uint64_t checksum = 0;
    if (size >= sizeof(progress) + sizeof checksum) {
        size -= sizeof checksum;
        memcpy(&checksum, file + size, sizeof checksum);
    }
    if (checksum != XXH3_64bits(file, size))
        return fail(err, AKIN_EINVAL, "cannot resume: %s is damaged", path);
    parts p = parts_of(s);
    if (size != p.size || ((const progress *)file)->setup != s->progress.setup)
        return fail(err, AKIN_EINVAL,
                    "cannot resume: %s is of other data, or of another seed, "
                    "number of steps or model to start from",
                    path);
    const char *from = file;
    for (size_t i = 0; i < PART_COUNT; from += p.of[i++].size)
        memcpy(p.of[i].at, from, p.of[i].size);
    return AKIN_OK;
}
