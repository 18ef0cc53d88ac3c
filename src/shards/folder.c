#include "shards/folder.h"

#include "base/label.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PREFIX "akin-work-"
#define LOCK "lock"

enum { WEEK_SECONDS = 7 * 24 * 3600 };

static void choose(shard_folder *f, uint32_t choice) {
    g_autofree char *old = f->path;
    f->path = g_strdup_printf("%.*s-%" PRIu32, (int)(strrchr(old, '-') - old), old, choice);
    f->choice = choice;
}

shard_folder folder_name(const char *parent, const char *run) {
    uint64_t hash = XXH3_64bits(run, strlen(run));
    g_autofree char *name = g_strdup_printf(PREFIX "%016" PRIx64 "-0", hash);
    return (shard_folder){g_build_filename(parent, name, NULL), .lock = -1};
}

bool folder_exists(const shard_folder *f) { return access(f->path, F_OK) == 0; }

/* In a shared place, someone else may have made a folder or a link of that name. */
static bool is_own_folder(const char *path, struct stat *status) {
    bool is_own =
        lstat(path, status) == 0 && S_ISDIR(status->st_mode) && status->st_uid == geteuid();
    if (!is_own) errno = EACCES;
    return is_own;
}

/* -1 sets errno, to EWOULDBLOCK if a run holds it. Some cluster file systems have no locks. */
static int take_lock(const char *folder) {
    g_autofree char *path = g_build_filename(folder, LOCK, NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return lock;
    close(lock);
    errno = EWOULDBLOCK;
    return -1;
}

/* Only what akin puts there. */
static void delete_folder(const char *folder, bool with_shards) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (strcmp(name, LOCK) == 0 || (with_shards && strstr(name, ".shard"))) unlink(path);
    }
    rmdir(folder);
}

/* A folder of the user's may start with the prefix too. */
static bool is_run_name(const char *name) {
    enum { HASH_DIGITS = 16 };
    if (!g_str_has_prefix(name, PREFIX)) return false;
    const char *hash = name + strlen(PREFIX);
    return strspn(hash, "0123456789abcdef") == HASH_DIGITS && hash[HASH_DIGITS] == '-' &&
           g_ascii_string_to_unsigned(hash + HASH_DIGITS + 1, 10, 0, UINT32_MAX, NULL, NULL);
}

static void delete_old_folders(const char *parent) {
    g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(parent, name, NULL);
        struct stat status;
        if (!is_run_name(name) || !is_own_folder(path, &status) ||
            time(NULL) - status.st_mtime < WEEK_SECONDS)
            continue;
        int lock = take_lock(path);
        if (lock < 0) continue;
        delete_folder(path, true);
        close(lock);
    }
}

bool folder_open(shard_folder *f) {
    for (; !f->is_open; choose(f, f->choice + !f->is_open)) {
        if (g_mkdir_with_parents(f->path, 0700) != 0 || !is_own_folder(f->path, &(struct stat){0}))
            return false;
        f->lock = take_lock(f->path);
        if (f->lock < 0 && errno != EWOULDBLOCK) return false;
        f->is_open = f->lock >= 0;
        g_autofree char *parent = g_path_get_dirname(f->path);
        if (f->is_open) delete_old_folders(parent);
    }
    return true;
}

void folder_follow(shard_folder *f, uint32_t choice) {
    choose(f, choice);
    f->is_open = true;
}

void folder_close(shard_folder *f, bool deletes) {
    if (f->lock >= 0) {
        delete_folder(f->path, deletes);
        close(f->lock);
    }
    g_free(f->path);
}
