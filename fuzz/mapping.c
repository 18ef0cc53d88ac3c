/* These take the place of GLib's mapped files. AddressSanitizer cannot see a read past the end of a
 * mapping, so a file is read into a block of exactly its size. And the default model is replaced by
 * an empty one, as checking its 20 MB would take most of the time. */
#include "support.h"

#include "compare/meaning/model.h"

static const char *empty_model(void) {
    static const char *path;
    if (path) return path;
    path = scratch("empty.model");
    model_header header = {.clue_weights = {-4, 8}};
    for (size_t i = 0; i < KIND_SLOTS; i++) header.unknown[i] = 1;
    g_autofree uint32_t *buckets = buckets_for(NULL, 0);
    g_assert(
        !model_write(&(model){&header, {buckets, buckets}, .rows = (void *)buckets}, path, NULL));
    return path;
}

GMappedFile *g_mapped_file_new(const char *path, G_GNUC_UNUSED gboolean writable, GError **error) {
    if (g_str_has_suffix(path, "/default.model")) path = empty_model();
    g_autofree char *bytes = NULL;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, error)) return NULL;
    return (GMappedFile *)g_bytes_new(bytes, size);
}

GBytes *g_mapped_file_get_bytes(GMappedFile *file) { return g_bytes_ref((GBytes *)file); }

char *g_mapped_file_get_contents(GMappedFile *file) {
    return (char *)g_bytes_get_data((GBytes *)file, NULL);
}

gsize g_mapped_file_get_length(GMappedFile *file) { return g_bytes_get_size((GBytes *)file); }

void g_mapped_file_unref(GMappedFile *file) { g_bytes_unref((GBytes *)file); }
