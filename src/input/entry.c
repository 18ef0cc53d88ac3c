#include "input/entry.h"

#include "base/label.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The seed is an address, which differs from run to run. No such table is read in its order. */
guint path_hash(const void *path) {
    return (guint)XXH3_64bits_withSeed(path, strlen(path), (uintptr_t)path_hash);
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (length == 1 || path[length] == '\0' || path[length] == '/');
}

void entry_fail(entry *e, const char *format, ...) {
    if (e->problem) return;
    va_list arguments;
    va_start(arguments, format);
    e->problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* Asks the file system what the path leads to. Returns false, with errno set, if to nothing. */
static bool examine(entry *e) {
    struct stat status;
    if (lstat(e->path, &status) != 0) return false;
    e->is_link = S_ISLNK(status.st_mode);
    if (e->is_link && stat(e->path, &status) != 0) return false;
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        entry_fail(e, "a named pipe, socket or device");
        return true;
    }
    char *real_path = realpath(e->path, NULL);
    if (!real_path) return false;
    g_free(e->real_path);
    e->real_path = real_path;
    e->kind = S_ISDIR(status.st_mode) ? ENTRY_FOLDER : ENTRY_FILE;
    return true;
}

entry *entry_at(const char *path) {
    entry *e = g_new(entry, 1);
    /* An unnamed pipe, as a shell's <(...) gives, has no other real path. */
    *e = (entry){.path = g_strdup(path), .real_path = g_strdup(path), .kind = ENTRY_UNUSABLE};
    if (strcmp(path, STANDARD_INPUT) == 0) {
        e->kind = ENTRY_FILE;
    } else if (!examine(e)) {
        int error_number = errno;
        entry_free(e);
        errno = error_number;
        return NULL;
    }
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';) e->path[--end] = '\0';
    e->name = path_last_part(e->path);
    return e;
}

static char *join(const char *folder, const char *name) {
    return g_strconcat(folder, strcmp(folder, "/") == 0 ? "" : "/", name, NULL);
}

entry *entry_add(entry *folder, const char *name, entry_kind kind) {
    entry *child = g_new(entry, 1);
    *child = (entry){.path = join(folder->path, name),
                     .real_path = join(folder->real_path, name),
                     .kind = kind,
                     .parent = folder,
                     .archive = folder->kind == ENTRY_FILE ? folder : folder->archive};
    child->name = path_last_part(child->path);
    if (!folder->children)
        folder->children = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    g_ptr_array_add(folder->children, child);
    return child;
}

/* The limits on the length of a path bound the depth of this recursion. */
void entry_close(entry *e) {
    g_clear_pointer(&e->children, g_ptr_array_unref);
    if (e->bytes) g_string_free(g_steal_pointer(&e->bytes), TRUE);
}

void entry_free(entry *e) {
    entry_close(e);
    g_free(e->path);
    g_free(e->real_path);
    g_free(e->problem);
    g_free(e);
}

static void add_listed(entry *folder, const struct dirent *listed) {
    /* The listing itself tells plain files and folders, which spares a system call for each. */
    if (listed->d_type == DT_REG || listed->d_type == DT_DIR) {
        entry_add(folder, listed->d_name, listed->d_type == DT_DIR ? ENTRY_FOLDER : ENTRY_FILE);
        return;
    }
    entry *child = entry_add(folder, listed->d_name, ENTRY_UNUSABLE);
    bool exists = examine(child);
    if (exists ? path_is_within(folder->real_path, child->real_path) : errno == ELOOP)
        entry_fail(child, LOOP_REASON);
    else if (!exists)
        entry_fail(child, UNREADABLE_FORMAT, g_strerror(errno));
    if (!child->problem) return;
    child->kind = ENTRY_UNUSABLE;
    g_free(child->real_path);
    child->real_path = join(folder->real_path, listed->d_name);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(entry *const *)a)->path, (*(entry *const *)b)->path);
}

void entry_sort_children(entry *folder) {
    if (folder->children) g_ptr_array_sort(folder->children, compare_paths);
}

void entry_list(entry *folder) {
    DIR *listing = opendir(folder->path);
    for (const struct dirent *listed; listing && (errno = 0, listed = readdir(listing));)
        if (strcmp(listed->d_name, ".") != 0 && strcmp(listed->d_name, "..") != 0)
            add_listed(folder, listed);
    if (errno) entry_fail(folder, UNREADABLE_FORMAT, g_strerror(errno));
    if (listing) closedir(listing);
    entry_sort_children(folder);
}

static int compare_with_name(const void *name, const void *child) {
    return strcmp(name, path_last_part((*(entry *const *)child)->path));
}

entry *entry_child(const entry *folder, const char *name) {
    if (!folder->children) return NULL;
    entry **found = bsearch(name, folder->children->pdata, folder->children->len, sizeof *found,
                            compare_with_name);
    return found ? *found : NULL;
}

size_t entry_size(const entry *file) {
    if (file->archive) return file->size;
    struct stat status;
    return stat(file->path, &status) == 0 ? (size_t)status.st_size : 0;
}
