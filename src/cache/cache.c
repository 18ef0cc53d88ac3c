/* A run reads from all packs and writes at most one. That one takes over the values in use from
 * packs that are not much larger, which then fall out of use. So a tree that changes file by file
 * needs only a logarithmic number of packs, and the large ones are seldom written again. */
#include "cache/cache.h"

#include "base/list.h"
#include "cache/folder.h"
#include "cache/pack.h"

#include <glib/gstdio.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <utime.h>

extern const char build_stamp[]; /* See cmake/parts/stamp.cmake. */

typedef struct {
    LIST(pack_item) items;
    size_t bytes;
} item_list;

typedef struct {
    const char *path;
    pack pack;
    item_list used;
} open_pack;

struct cache {
    char *folder;
    uint64_t stamp;
    GPtrArray *paths;
    LIST(open_pack) packs;
    item_list added;
    pthread_mutex_t lock;
};

cache *cache_open(const char *folder, uint64_t settings) {
    cache *c = g_new0(cache, 1);
    pthread_mutex_init(&c->lock, NULL);
    c->folder = g_strdup(folder);
    /* GLib's tables of Unicode have a part in lexing. */
    c->stamp =
        XXH3_64bits_withSeed(build_stamp, strlen(build_stamp), mix(settings, glib_minor_version));
    c->paths = folder ? folder_packs(folder, c->stamp) : g_ptr_array_new();
    for (size_t i = 0; i < c->paths->len; i++)
        *list_push(&c->packs) =
            (open_pack){c->paths->pdata[i], .pack = pack_open(c->paths->pdata[i])};
    return c;
}

void cache_close(cache *c) {
    for (size_t i = 0; i < c->packs.count; i++) {
        pack_close(&c->packs.at[i].pack);
        g_free(c->packs.at[i].used.items.at);
    }
    for (size_t i = 0; i < c->added.items.count; i++)
        g_free((void *)c->added.items.at[i].value.bytes);
    g_free(c->added.items.at);
    g_free(c->packs.at);
    g_ptr_array_unref(c->paths);
    g_free(c->folder);
    pthread_mutex_destroy(&c->lock);
    g_free(c);
}

static cache_value note(cache *c, item_list *list, cache_key key, cache_value value) {
    pthread_mutex_lock(&c->lock);
    *list_push(&list->items) = (pack_item){key, value};
    list->bytes += sizeof(pack_entry) + value.length;
    pthread_mutex_unlock(&c->lock);
    return value;
}

cache_value cache_find(cache *c, cache_key key) {
    for (size_t i = 0; i < c->packs.count; i++) {
        cache_value value = pack_find(&c->packs.at[i].pack, c->stamp, key);
        if (value.bytes) return note(c, &c->packs.at[i].used, key, value);
    }
    return (cache_value){0};
}

cache_value cache_add(cache *c, cache_key key, void *bytes, size_t length) {
    return note(c, &c->added, key, (cache_value){bytes, length});
}

static int least_used_first(const void *a, const void *b) {
    size_t x = ((const open_pack *)a)->used.bytes, y = ((const open_pack *)b)->used.bytes;
    return (x > y) - (x < y);
}

/* Takes as many as `most_bytes` has room for. */
static void take_items(item_list *to, const item_list *from, size_t most_bytes) {
    for (size_t i = 0; i < from->items.count; i++) {
        size_t bytes = sizeof(pack_entry) + from->items.at[i].value.length + 8;
        if (to->bytes + bytes > most_bytes) return;
        *list_push(&to->items) = from->items.at[i];
        to->bytes += bytes;
    }
}

void cache_save(cache *c, cache_limits limits) {
    if (!c->folder) return;
    item_list written = {0};
    take_items(&written, &c->added, limits.bytes / 2);
    if (c->packs.count) qsort(c->packs.at, c->packs.count, sizeof(open_pack), least_used_first);
    for (size_t i = 0; i < c->packs.count; i++) {
        const open_pack *p = &c->packs.at[i];
        if (p->used.bytes <= 2 * written.bytes &&
            written.bytes + p->used.bytes < limits.bytes / 4) {
            take_items(&written, &p->used, limits.bytes / 2);
        } else if (p->used.bytes) {
            g_utime(p->path, NULL);
        }
    }
    if (written.items.count) {
        g_autofree char *path = folder_new_pack(c->folder, c->stamp);
        pack_write(path, c->stamp, written.items.at, written.items.count);
        folder_trim(c->folder, limits);
    }
    g_free(written.items.at);
}
