#include "decide/gate/root.h"

#include "decide/gate/git.h"
#include "input/entry.h"

#include <akin/gate.h>
#include <stdlib.h>
#include <string.h>

/* Turns an absolute path into that of the folder above. */
static void go_up(char *path) {
    char *slash = strrchr(path, '/');
    slash[slash == path] = '\0';
}

char *akin_common_folder(const char *const *paths, size_t count) {
    char *common = NULL;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *real = realpath(paths[i], NULL);
        if (!real) continue;
        if (!g_file_test(real, G_FILE_TEST_IS_DIR)) go_up(real);
        if (!common) common = g_strdup(real);
        while (!path_is_within(real, common)) go_up(common);
    }
    return common ? common : g_get_current_dir();
}

char *akin_project_root(const char *folder) {
    g_autofree char *top = g_strdup(folder);
    for (; top[1]; go_up(top))
        if (is_checkout(top)) return g_steal_pointer(&top);
    g_autofree char *working = realpath(".", NULL);
    return g_strdup(working && path_is_within(folder, working) ? working : folder);
}

char *path_from_root(const char *root, const char *path) {
    g_autofree char *real = realpath(path, NULL);
    if (!real) return g_strdup(path);
    return g_strdup(path_is_within(real, root) ? real + strlen(root) + (root[1] != '\0') : real);
}
