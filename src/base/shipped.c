#include "base/shipped.h"

#include "base/error.h"

#include <errno.h>
#include <sys/stat.h>

char *shipped_path(const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    static const char *const places[] = {".", "..", "../share/akin"};
    for (size_t i = 0; program && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&path);
    }
    return g_build_filename(AKIN_DATA_FOLDER, name, NULL);
}

akin_status map_data_file(GBytes **out, const char *what, const char *path, akin_error *err) {
    *out = NULL;
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(err, AKIN_EIO, "cannot read the %s %s: %s", what, path, g_strerror(errno));
    if (!S_ISREG(status.st_mode)) return fail(err, AKIN_EIO, "the %s %s is not a file", what, path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
    if (!file) return fail(err, AKIN_EIO, "cannot read the %s: %s", what, error->message);
    *out = g_mapped_file_get_bytes(file);
    return AKIN_OK;
}

akin_status write_data_file(const void *bytes, size_t size, const char *what, const char *path,
                            akin_error *err) {
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(path, bytes, (gssize)size, &error)) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the %s: %s", what, error->message);
}
