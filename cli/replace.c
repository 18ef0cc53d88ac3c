#define _GNU_SOURCE /* NOLINT: for O_TMPFILE. */
#include "replace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/* The name that it has or will have beside its target, or NULL. */
static char *volatile temporary;
static bool is_nameless;

static void delete_and_end(int signal_number) {
    if (temporary) unlink(temporary);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* A signal that is ignored, or that has another handler, stays so. */
static void catch_endings(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction now;
        if (sigaction(endings[i], NULL, &now) == 0 && now.sa_handler == SIG_DFL)
            signal(endings[i], delete_and_end);
    }
}

static int open_nameless(G_GNUC_UNUSED const char *folder, G_GNUC_UNUSED int mode) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0)
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
#endif
    return -1;
}

int replacement_open(const char *target, int mode) {
    g_autofree char *folder = g_path_get_dirname(target);
    catch_endings();
    temporary = g_strdup_printf("%s/.akin-%08x%08x", folder, g_random_int(), g_random_int());
    int descriptor = open_nameless(folder, mode);
    is_nameless = descriptor >= 0;
    return is_nameless ? descriptor
                       : open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

/* The new name is on disk only once its folder is. Either file is whole if that fails. */
static void sync_folder(const char *target) {
    g_autofree char *name = g_path_get_dirname(target);
    int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

bool replacement_commit(int descriptor, const char *target) {
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    if ((fsync(descriptor) != 0 && errno != EINVAL) ||
        (is_nameless && linkat(AT_FDCWD, path, AT_FDCWD, temporary, AT_SYMLINK_FOLLOW) != 0) ||
        rename(temporary, target) != 0)
        return false;
    sync_folder(target);
    return true;
}

void replacement_end(void) {
    char *name = temporary;
    if (name) unlink(name);
    temporary = NULL;
    g_free(name);
}
