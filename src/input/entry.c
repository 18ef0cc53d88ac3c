#include "input/entry.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TOOL_REASON "made by a tool"

entry *entry_at(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) return NULL;
    bool is_link = S_ISLNK(status.st_mode);
    if (is_link && stat(path, &status) != 0) return NULL;
    entry found = {.kind = ENTRY_SPECIAL, .is_link = is_link};
    if (S_ISREG(status.st_mode)) found.kind = ENTRY_FILE;
    if (S_ISDIR(status.st_mode)) found.kind = ENTRY_FOLDER;
    /* An unnamed pipe, as a shell's <(...) gives, has no real path. */
    found.real_path = found.kind == ENTRY_SPECIAL ? g_strdup(path) : realpath(path, NULL);
    if (!found.real_path) return NULL;
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') length--;
    found.path = g_strndup(path, length);
    return g_memdup2(&found, sizeof found);
}

entry *entry_copy(const entry *e) {
    entry copy = {g_strdup(e->path), g_strdup(e->real_path), e->kind, e->is_link};
    return g_memdup2(&copy, sizeof copy);
}

void entry_free(entry *e) {
    if (!e) return;
    g_free(e->path);
    g_free(e->real_path);
    g_free(e);
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (length == 1 || path[length] == '\0' || path[length] == '/');
}

static char *join(const char *folder, const char *name) {
    return g_strconcat(folder, strcmp(folder, "/") == 0 ? "" : "/", name, NULL);
}

static const char *reason_to_ignore(const char *name) {
    static const char *const by_tools[] = {"__MACOSX", "node_modules", "__pycache__",
                                           "site-packages", NULL};
    if (*name == '.') return "hidden";
    return g_strv_contains(by_tools, name) ? TOOL_REASON : NULL;
}

static bool is_virtual_environment(const entry *e) {
    g_autofree char *marker = e->kind == ENTRY_FOLDER ? join(e->path, "pyvenv.cfg") : NULL;
    return marker && access(marker, F_OK) == 0;
}

/* The listing itself tells plain files and folders, which spares a system call for each. */
static entry *child_of(const entry *folder, const struct dirent *listed, const char *path) {
    if (listed->d_type != DT_REG && listed->d_type != DT_DIR) return entry_at(path);
    entry child = {.path = g_strdup(path),
                   .real_path = join(folder->real_path, listed->d_name),
                   .kind = listed->d_type == DT_DIR ? ENTRY_FOLDER : ENTRY_FILE};
    return g_memdup2(&child, sizeof child);
}

static void add_child(draft *d, GPtrArray *children, const entry *folder,
                      const struct dirent *listed) {
    if (strcmp(listed->d_name, ".") == 0 || strcmp(listed->d_name, "..") == 0) return;
    g_autofree char *path = join(folder->path, listed->d_name);
    const char *reason = reason_to_ignore(listed->d_name);
    if (reason) {
        draft_skip(d, path, "%s", reason);
        return;
    }
    g_autoptr(entry) child = child_of(folder, listed, path);
    if (!child && errno != ELOOP)
        draft_skip_unreadable(d, path, errno);
    else if (!child || (child->is_link && path_is_within(folder->real_path, child->real_path)))
        draft_skip(d, path, LOOP_REASON);
    else if (child->kind == ENTRY_SPECIAL)
        draft_skip(d, path, SPECIAL_REASON);
    else if (is_virtual_environment(child))
        draft_skip(d, path, TOOL_REASON);
    else
        g_ptr_array_add(children, g_steal_pointer(&child));
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(entry *const *)a)->path, (*(entry *const *)b)->path);
}

GPtrArray *entry_list(draft *d, const entry *folder) {
    GPtrArray *children = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    DIR *listing = opendir(folder->path);
    if (!listing) {
        draft_skip_unreadable(d, folder->path, errno);
        return children;
    }
    for (const struct dirent *listed; errno = 0, (listed = readdir(listing));)
        add_child(d, children, folder, listed);
    if (errno) draft_skip_unreadable(d, folder->path, errno);
    closedir(listing);
    g_ptr_array_sort(children, compare_paths);
    return children;
}
