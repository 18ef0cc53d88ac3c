#include "compare/cache/folder.h"

#include "base/list.h"
#include "base/order.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>

enum { LONGEST_WRITE = 3600 /* Seconds. */ };

/* The stamp, the time of writing and a random number. While it is written, it has a suffix. */
#define NAME_FORMAT "%016" PRIx64 "-%016" PRIx64 "-%08" PRIx32 ".akin-pack"
#define NAME_AFTER_STAMP                                                                           \
    "-????????????????"                                                                            \
    "-????????.akin-pack"

static int latest_first(const void *a, const void *b) {
    return strcmp(*(char *const *)b, *(char *const *)a);
}

static GPtrArray *paths_matching(const char *folder, const char *pattern) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_utf8_validate(name, -1, NULL) && g_pattern_match_simple(pattern, name))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    return paths;
}

GPtrArray *folder_packs(const char *folder, uint64_t stamp) {
    g_autofree char *pattern = g_strdup_printf("%016" PRIx64 NAME_AFTER_STAMP, stamp);
    GPtrArray *paths = paths_matching(folder, pattern);
    g_ptr_array_sort(paths, latest_first);
    return paths;
}

char *folder_new_pack(const char *folder, uint64_t stamp) {
    g_mkdir_with_parents(folder, 0700);
    return g_strdup_printf("%s/" NAME_FORMAT, folder, stamp, (uint64_t)g_get_real_time(),
                           g_random_int());
}

typedef struct {
    const char *path;
    time_t used;
    size_t bytes;
} listed_pack;

static const char *after_stamp(const char *path) { return strchr(strrchr(path, '/'), '-'); }

static int last_used_first(const void *a, const void *b) {
    const listed_pack *x = a, *y = b;
    return ORDER(y->used, x->used) ?: strcmp(after_stamp(y->path), after_stamp(x->path));
}

void folder_trim(const char *folder, cache_limits limits) {
    g_autoptr(GPtrArray) paths = paths_matching(folder, "????????????????" NAME_AFTER_STAMP "*");
    LIST(listed_pack) packs = {0};
    for (size_t i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        GStatBuf status;
        if (g_stat(path, &status) != 0) continue;
        if (g_str_has_suffix(path, "-pack")) {
            *list_push(&packs) = (listed_pack){path, status.st_mtime, status.st_size};
        } else if (time(NULL) - status.st_mtime > LONGEST_WRITE) {
            g_unlink(path);
        }
    }
    list_sort(&packs, last_used_first);
    for (size_t i = 0, bytes = 0; i < packs.count; i++)
        if ((bytes += packs.at[i].bytes) > limits.bytes || i >= limits.packs)
            g_unlink(packs.at[i].path);
    g_free(packs.at);
}
