#include "support.h"

#include <ftw.h>
#include <stdlib.h>

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *about,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

void discard(const char *path) { nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

static void discard_scratch(void) { discard(scratch("")); }

const char *scratch(const char *name) {
    static char *folder;
    if (!folder) {
        folder = g_dir_make_tmp("akin-fuzz-XXXXXX", NULL);
        g_assert(folder);
        atexit(discard_scratch);
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_intern_string(path);
}

const char *put(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "w");
    g_assert(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
    return path;
}

const char *put_edited(const char *path, GBytes *original, const char *edits, size_t length) {
    size_t size = g_bytes_get_size(original);
    g_autofree char *bytes = g_memdup2(g_bytes_get_data(original, NULL), size);
    const uint8_t *at = (const uint8_t *)edits, *end = at + length;
    while (size && end - at >= 4) {
        size_t offset = (at[0] | at[1] << 8 | at[2] << 16) % size, count = at[3];
        at += 4;
        if (count == UINT8_MAX) size = offset;
        count = MIN(count, (size_t)(end - at));
        memcpy(bytes + offset, at, MIN(count, size - offset));
        at += count;
    }
    return put(path, size ? bytes : "", size);
}

GBytes *get(const char *path) {
    char *bytes;
    size_t size;
    g_assert(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

FILE *nowhere(void) {
    static FILE *stream;
    if (!stream) stream = fopen("/dev/null", "w");
    return stream;
}
