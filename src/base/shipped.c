// NOLINTNEXTLINE(bugprone-reserved-identifier): glibc asks for it, to declare dladdr.
#define _GNU_SOURCE
#include "base/shipped.h"

#include "base/error.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* In the installation that `binary` is part of, or NULL. */
static char *installed_with(const char *binary, const char *name) {
    /* From build; from bin or lib; from lib/ARCHITECTURE. */
    static const char *const prefixes[] = {".", "..", "../.."};
    char real[PATH_MAX];
    if (!realpath(binary, real)) return NULL;
    g_autofree char *folder = g_path_get_dirname(real);
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        g_autofree char *path = g_build_filename(folder, prefixes[i], "share/akin", name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&path);
    }
    return NULL;
}

static char *among_system_data(const char *name) {
    for (const char *const *folder = g_get_system_data_dirs(); *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, "akin", name, NULL);
        if (g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

char *shipped_path(const char *name) {
    static const char configured[] = AKIN_DATA_FOLDER;
    /* For a program, glibc gives the name that it was called by, which may be no path. */
    Dl_info holder;
    bool has_path = dladdr(configured, &holder) && strchr(holder.dli_fname, '/');
    char *path = has_path ? installed_with(holder.dli_fname, name) : NULL;
    if (!path) path = installed_with("/proc/self/exe", name);
    if (!path) path = among_system_data(name);
    return path ? path : g_build_filename(configured, name, NULL);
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
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return fail(err, AKIN_EIO, "cannot write the %s: %s is not a file", what, path);
    g_autofree char *real = realpath(path, NULL); /* A link stays one. */
    /* Ctrl-C waits, or it would leave the temporary file behind. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    g_autoptr(GError) error = NULL;
    g_file_set_contents_full(real ? real : path, bytes, (gssize)size,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                             exists ? (int)(status.st_mode & 0777) : 0666, &error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error ? fail(err, AKIN_EIO, "cannot write the %s: %s", what, error->message) : AKIN_OK;
}
