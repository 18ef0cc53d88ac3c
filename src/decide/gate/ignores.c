/* git itself lists what it ignores, so the rules are exactly its own, and a tracked file is never
 * ignored. Outside a checkout it is lent an empty repository. */
#include "base/error.h"
#include "decide/gate/git.h"
#include "input/entry.h"

#include <akin/gate.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct akin_ignores {
    char *root;
    bool only_tracked;
    GHashTable *ignored; /* Real paths. */
    GHashTable *folders; /* From each that was met to whether a listing covers it. */
    char *repository;    /* The empty one, once it is needed. */
    char *last_folder, *last_real_folder;
    akin_status status;
    akin_error error;
};

akin_ignores *akin_ignores_new(const char *root, bool only_tracked) {
    akin_ignores *ignores = g_new0(akin_ignores, 1);
    ignores->root = g_strdup(root);
    ignores->only_tracked = only_tracked;
    ignores->ignored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ignores->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return ignores;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

void akin_ignores_free(akin_ignores *ignores) {
    if (!ignores) return;
    if (ignores->repository) nftw(ignores->repository, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    g_free(ignores->repository);
    g_hash_table_unref(ignores->ignored);
    g_hash_table_unref(ignores->folders);
    g_free(ignores->last_folder);
    g_free(ignores->last_real_folder);
    g_free(ignores->root);
    g_free(ignores);
}

/* Takes `listing`. False if that is NULL. */
static bool add_listing(akin_ignores *ignores, const char *folder, GString *taken) {
    g_autoptr(GString) listing = taken;
    if (!listing) return false;
    for (char *name = listing->str; *name; name += strlen(name) + 1)
        g_hash_table_add(ignores->ignored, g_canonicalize_filename(name, folder));
    return true;
}

#define LIST_OTHERS "ls-files", "-z", "--others", "--directory"

static bool make_repository(akin_ignores *ignores) {
    g_autoptr(GError) error = NULL;
    if (!(ignores->repository = g_dir_make_tmp("akin-XXXXXX", &error))) {
        fail(&ignores->error, AKIN_EIO, "%s", error->message);
        return false;
    }
    g_autoptr(GString) said = git_run(ignores->repository, NULL, &ignores->error, "--git-dir=.",
                                      "init", "--quiet", "--template=", NULL);
    return said;
}

/* Goes by the .gitignore files alone. */
static void list_plain_folder(akin_ignores *ignores, const char *folder) {
    if (ignores->status) return;
    if ((!ignores->repository && !make_repository(ignores)) ||
        !add_listing(ignores, folder,
                     git_run(folder, NULL, &ignores->error, "--git-dir", ignores->repository,
                             LIST_OTHERS, "--ignored", "--exclude-per-directory=.gitignore", NULL)))
        ignores->status = AKIN_EIO;
}

/* git refuses a checkout that is damaged or another user's, which then counts as none. */
static bool list_checkout(akin_ignores *ignores, const char *top) {
    return add_listing(ignores, top,
                       ignores->only_tracked ? git_run(top, NULL, NULL, LIST_OTHERS, NULL)
                                             : git_run(top, NULL, NULL, LIST_OTHERS, "--ignored",
                                                       "--exclude-standard", NULL));
}

/* Whether a listing covers the folder, making one if it has rules of its own. */
static bool cover(akin_ignores *ignores, const char *folder, bool is_top, bool parent_is_covered) {
    if (is_top && list_checkout(ignores, folder)) return true;
    if (!is_top && parent_is_covered && !g_hash_table_contains(ignores->ignored, folder))
        return true;
    g_autofree char *rules = g_build_filename(folder, ".gitignore", NULL);
    if (!path_is_within(folder, ignores->root) || access(rules, F_OK) != 0) return false;
    list_plain_folder(ignores, folder);
    return true;
}

/* Covers the folders from the last that was met, or the top of a checkout, down to this one. */
static void meet(akin_ignores *ignores, const char *folder) {
    GSList *unmet = NULL;
    void *covered = NULL;
    bool is_top = false;
    g_autofree char *at = g_strdup(folder);
    while (!is_top && !g_hash_table_lookup_extended(ignores->folders, at, NULL, &covered)) {
        unmet = g_slist_prepend(unmet, at);
        is_top = is_checkout(at);
        bool is_last = !at[1];
        at = g_path_get_dirname(at);
        if (is_last) break;
    }
    for (; unmet; unmet = g_slist_delete_link(unmet, unmet), is_top = false) {
        covered = GINT_TO_POINTER(cover(ignores, unmet->data, is_top, covered));
        g_hash_table_insert(ignores->folders, unmet->data, covered);
    }
}

bool akin_ignores_match(akin_ignores *ignores, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_strcmp0(folder, ignores->last_folder) != 0) {
        g_free(ignores->last_folder);
        g_free(ignores->last_real_folder);
        if ((ignores->last_real_folder = realpath(folder, NULL)))
            meet(ignores, ignores->last_real_folder);
        ignores->last_folder = g_steal_pointer(&folder);
    }
    if (!ignores->last_real_folder || !g_hash_table_size(ignores->ignored)) return false;
    /* A link is ignored by its own name, not by that of its target. */
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real = g_build_filename(ignores->last_real_folder, name, NULL);
    return g_hash_table_contains(ignores->ignored, real);
}

akin_status akin_ignores_status(const akin_ignores *ignores, akin_error *err) {
    if (!ignores->status) return AKIN_OK;
    return fail(err, ignores->status, "cannot honour .gitignore: %s", ignores->error.message);
}
