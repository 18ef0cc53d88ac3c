/* The file is the state's parts as they lie in memory, and then a checksum. It is for the akin
 * that wrote it, and is removed when the training ends. */
#include "learn/checkpoint.h"

#include "base/error.h"
#include "base/label.h"
#include "base/shipped.h"

#include <string.h>

akin_status checkpoint_write(const progress *p, state_parts state, const char *path,
                             akin_error *err) {
    g_autoptr(GByteArray) file =
        g_byte_array_append(g_byte_array_new(), (const uint8_t *)p, sizeof *p);
    for (size_t i = 0; i < MOST_PARTS; i++)
        g_byte_array_append(file, state.of[i].at, state.of[i].size);
    uint64_t checksum = XXH3_64bits(file->data, file->len);
    g_byte_array_append(file, (const uint8_t *)&checksum, sizeof checksum);
    return write_data_file(file->data, file->len, "checkpoint", path, err);
}

akin_status checkpoint_read(progress *p, state_parts state, const char *path, akin_error *err) {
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
    for (size_t i = 0; i < MOST_PARTS; i++) size -= state.of[i].size;
    if (size != sizeof *p || ((const progress *)file)->setup != p->setup)
        return fail(err, AKIN_EINVAL,
                    "cannot resume: %s is of other data, or of another seed, "
                    "number of steps or model to start from",
                    path);
    memcpy(p, file, sizeof *p);
    const char *from = file + sizeof *p;
    for (size_t i = 0; i < MOST_PARTS && state.of[i].at; from += state.of[i++].size)
        memcpy(state.of[i].at, from, state.of[i].size);
    return AKIN_OK;
}
