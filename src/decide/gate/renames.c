#include "decide/gate/renames.h"

#include "base/label.h"
#include "decide/gate/poll.h"
#include "shards/paging.h"

#include <string.h>

enum { MOST_HOLDERS = 8 };

typedef GArray *key_maker(const akin_file *file);

static GArray *whole_text(const akin_file *file) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(size_t));
    paging_touch(file->text, file->length);
    size_t key = XXH3_64bits(file->text, file->length);
    return g_array_append_val(keys, key);
}

/* Without their indents, and each once. */
static GArray *lines(const akin_file *file) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    paging_touch(file->text, file->length);
    for (const char *at = file->text; *(at += strspn(at, " \t\n"));) {
        size_t length = strcspn(at, "\n"), key = XXH3_64bits(at, length);
        if (g_hash_table_add(seen, GSIZE_TO_POINTER(key))) g_array_append_val(keys, key);
        at += length;
    }
    return keys;
}

/* From a key to an array of the files that have it. */
static GHashTable *index_files(const GPtrArray *files, GHashTable *taken, key_maker *keys_of) {
    GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    /* Backwards, since each array is used from its end. */
    for (guint i = files->len; i--;) {
        if (g_hash_table_contains(taken, files->pdata[i])) continue;
        g_autoptr(GArray) keys = keys_of(files->pdata[i]);
        for (guint k = 0; k < keys->len; k++) {
            void *key = GSIZE_TO_POINTER(g_array_index(keys, size_t, k));
            GPtrArray *holders = g_hash_table_lookup(index, key);
            if (!holders) g_hash_table_insert(index, key, holders = g_ptr_array_new());
            g_ptr_array_add(holders, files->pdata[i]);
        }
    }
    return index;
}

static const void *likeliest(const GArray *keys, GHashTable *index, GHashTable *taken) {
    poll files = {0};
    for (guint k = 0; k < keys->len; k++) {
        GPtrArray *holders =
            g_hash_table_lookup(index, GSIZE_TO_POINTER(g_array_index(keys, size_t, k)));
        for (guint i = holders ? holders->len : 0, votes = 0; i-- && votes < MOST_HOLDERS;) {
            if (g_hash_table_contains(taken, holders->pdata[i])) {
                g_ptr_array_remove_index(holders, i);
            } else {
                vote(&files, holders->pdata[i]);
                votes++;
            }
        }
    }
    const void *winner = close_poll(&files);
    return 2 * files.most > keys->len ? winner : NULL;
}

GHashTable *find_renames(const GPtrArray *added, const GPtrArray *deleted) {
    GHashTable *origins = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    key_maker *const ways[] = {whole_text, lines};
    for (size_t way = 0; way < G_N_ELEMENTS(ways) && added->len && deleted->len; way++) {
        g_autoptr(GHashTable) index = index_files(deleted, taken, ways[way]);
        for (guint i = 0; i < added->len; i++) {
            if (g_hash_table_contains(origins, added->pdata[i])) continue;
            g_autoptr(GArray) keys = ways[way](added->pdata[i]);
            void *origin = (void *)likeliest(keys, index, taken);
            if (!origin) continue;
            g_hash_table_insert(origins, added->pdata[i], origin);
            g_hash_table_add(taken, origin);
        }
    }
    return origins;
}
