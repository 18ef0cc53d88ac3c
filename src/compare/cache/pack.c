#include "compare/cache/pack.h"

#include "base/order.h"
#include "shards/paging.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t checksum_of(uint64_t stamp, cache_key key, cache_value value) {
    return XXH3_64bits_withSeed(value.bytes, value.length, mix(mix(stamp, key.low64), key.high64));
}

pack pack_open(const char *path) {
    pack p = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return p;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size % 8 == 0)
        p.map = paging_map(descriptor, p.size = status.st_size);
    close(descriptor);
    if (!p.map) return p;
    const uint64_t *count = (const uint64_t *)(p.map + p.size) - 1;
    p.count = MIN(*count, (p.size - sizeof *count) / sizeof(pack_entry));
    p.entries = (const pack_entry *)count - p.count;
    return p;
}

void pack_close(pack *p) { g_clear_pointer(&p->map, paging_unmap); }

cache_value pack_find(const pack *p, uint64_t stamp, cache_key key) {
    const pack_entry *e =
        p->count ? bsearch(&key, p->entries, p->count, sizeof *e, XXH128_cmp) : NULL;
    if (!e || e->offset > p->size || e->length > p->size - e->offset || e->offset % 8)
        return (cache_value){0};
    cache_value value = {p->map + e->offset, e->length};
    paging_touch(value.bytes, value.length);
    return checksum_of(stamp, key, value) == e->checksum ? value : (cache_value){0};
}

pack_writer pack_begin(char *path) {
    pack_writer w = {path, .partial = g_strconcat(path, ".XXXXXX", NULL)};
    int descriptor = g_mkstemp_full(w.partial, O_WRONLY | O_CLOEXEC, 0600);
    if (descriptor >= 0) w.file = fdopen(descriptor, "w");
    return w;
}

void pack_put(pack_writer *w, uint64_t stamp, cache_key key, cache_value value) {
    if (!w->file || ferror(w->file)) return;
    *list_push(&w->entries) =
        (pack_entry){key, w->size, value.length, checksum_of(stamp, key, value)};
    size_t padding = -value.length % 8;
    fwrite(value.bytes, 1, value.length, w->file);
    fwrite(&(uint64_t){0}, 1, padding, w->file);
    w->size += value.length + padding;
}

void pack_end(pack_writer *w) {
    if (w->file) {
        list_sort(&w->entries, XXH128_cmp);
        fwrite(w->entries.at, sizeof(pack_entry), w->entries.count, w->file);
        fwrite(&(uint64_t){w->entries.count}, sizeof(uint64_t), 1, w->file);
        bool is_whole = !ferror(w->file);
        if (fclose(w->file) != 0 || !is_whole || rename(w->partial, w->path) != 0)
            unlink(w->partial);
    }
    g_free(w->entries.at);
    g_free(w->path);
    g_free(w->partial);
}
