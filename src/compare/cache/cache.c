/* A run reads from all packs and writes at most one. That one takes over the values in use from
 * packs that are not much larger, which then fall out of use. So a tree that changes file by file
 * needs only a logarithmic number of packs, and the large ones are seldom written again. */
#include "compare/cache/cache.h"

#include "base/order.h"
#include "compare/cache/folder.h"
#include "compare/cache/pack.h"

#include <glib/gstdio.h>
#include <pthread.h>
#include <utime.h>

extern const char build_stamp[]; /* See cmake/parts/stamp.cmake. */

typedef struct {
    const char *path;
    pack pack;
    LIST(cache_key) used;
    size_t used_bytes;
} open_pack;

struct cache {
    char *folder;
    uint64_t stamp;
    cache_limits limits;
    GPtrArray *paths;
    LIST(open_pack) packs;
    pack_writer writer;
    size_t written_bytes;
    pthread_mutex_t lock;
};

cache *cache_open(const char *folder, uint64_t settings, cache_limits limits) {
    cache *c = g_new0(cache, 1);
    pthread_mutex_init(&c->lock, NULL);
    c->folder = g_strdup(folder);
    c->limits = limits;
    /* GLib's tables of Unicode have a part in lexing. */
    c->stamp =
        XXH3_64bits_withSeed(build_stamp, strlen(build_stamp), mix(settings, glib_minor_version));
    c->paths = folder ? folder_packs(folder, c->stamp) : g_ptr_array_new();
    for (size_t i = 0, entries = 0; i < c->paths->len; i++) {
        open_pack next = {c->paths->pdata[i], .pack = pack_open(c->paths->pdata[i])};
        if (next.pack.count > limits.entries - entries) {
            pack_close(&next.pack);
            continue;
        }
        entries += next.pack.count;
        *list_push(&c->packs) = next;
    }
    return c;
}

static size_t bytes_for(cache_value value) { return sizeof(pack_entry) + value.length + 8; }

cache_value cache_find(cache *c, cache_key key) {
    for (size_t i = 0; i < c->packs.count; i++) {
        open_pack *p = &c->packs.at[i];
        cache_value value = pack_find(&p->pack, c->stamp, key);
        if (!value.bytes) continue;
        pthread_mutex_lock(&c->lock);
        *list_push(&p->used) = key;
        p->used_bytes += bytes_for(value);
        pthread_mutex_unlock(&c->lock);
        return value;
    }
    return (cache_value){0};
}

void cache_add(cache *c, cache_key key, cache_value value) {
    if (!c->folder || !value.bytes) return;
    pthread_mutex_lock(&c->lock);
    if (c->written_bytes + bytes_for(value) <= c->limits.bytes / 2) {
        if (!c->written_bytes) c->writer = pack_begin(folder_new_pack(c->folder, c->stamp));
        pack_put(&c->writer, c->stamp, key, value);
        c->written_bytes += bytes_for(value);
    }
    pthread_mutex_unlock(&c->lock);
}

static int least_used_first(const void *a, const void *b) {
    return ORDER(((const open_pack *)a)->used_bytes, ((const open_pack *)b)->used_bytes);
}

static void take_over(cache *c, const open_pack *p) {
    if (p->used_bytes <= 2 * c->written_bytes &&
        c->written_bytes + p->used_bytes < c->limits.bytes / 4) {
        for (size_t i = 0; i < p->used.count; i++)
            cache_add(c, p->used.at[i], pack_find(&p->pack, c->stamp, p->used.at[i]));
    } else if (p->used_bytes) {
        g_utime(p->path, NULL);
    }
}

void cache_close(cache *c) {
    list_sort(&c->packs, least_used_first);
    for (size_t i = 0; i < c->packs.count; i++) {
        take_over(c, &c->packs.at[i]);
        pack_close(&c->packs.at[i].pack);
        g_free(c->packs.at[i].used.at);
    }
    pack_end(&c->writer);
    if (c->written_bytes) folder_trim(c->folder, c->limits);
    g_free(c->packs.at);
    g_ptr_array_unref(c->paths);
    g_free(c->folder);
    pthread_mutex_destroy(&c->lock);
    g_free(c);
}
