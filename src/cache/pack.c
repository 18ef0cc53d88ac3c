#include "cache/pack.h"

#include <stdlib.h>
#include <string.h>

static uint64_t checksum_of(uint64_t stamp, cache_key key, cache_value value) {
    return XXH3_64bits_withSeed(value.bytes, value.length, mix(mix(stamp, key.low64), key.high64));
}

pack pack_open(const char *path) {
    pack p = {0};
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) p.file = g_mapped_file_new(path, FALSE, NULL);
    size_t size = p.file ? g_mapped_file_get_length(p.file) : 0;
    if (size < sizeof(uint64_t)) return p;
    const uint64_t *count = (const uint64_t *)g_mapped_file_get_contents(p.file);
    p.entries = (const pack_entry *)(count + 1);
    p.count = MIN(*count, (size - sizeof *count) / sizeof(pack_entry));
    return p;
}

void pack_close(pack *p) { g_clear_pointer(&p->file, g_mapped_file_unref); }

cache_value pack_find(const pack *p, uint64_t stamp, cache_key key) {
    const pack_entry *e =
        p->count ? bsearch(&key, p->entries, p->count, sizeof *e, XXH128_cmp) : NULL;
    size_t size = e ? g_mapped_file_get_length(p->file) : 0;
    if (!e || e->offset > size || e->length > size - e->offset || e->offset % 8)
        return (cache_value){0};
    cache_value value = {g_mapped_file_get_contents(p->file) + e->offset, e->length};
    return checksum_of(stamp, key, value) == e->checksum ? value : (cache_value){0};
}

static size_t padded(size_t length) { return (length + 7) & ~(size_t)7; }

void pack_write(const char *path, uint64_t stamp, pack_item *items, size_t count) {
    qsort(items, count, sizeof *items, XXH128_cmp);
    size_t offset = sizeof(uint64_t) + count * sizeof(pack_entry), size = offset;
    for (size_t i = 0; i < count; i++) size += padded(items[i].value.length);
    g_autofree uint64_t *file = g_try_malloc0(size);
    if (!file) return;
    *file = count;
    pack_entry *entries = (pack_entry *)(file + 1);
    for (size_t i = 0; i < count; i++) {
        pack_item it = items[i];
        entries[i] =
            (pack_entry){it.key, offset, it.value.length, checksum_of(stamp, it.key, it.value)};
        memcpy((char *)file + offset, it.value.bytes, it.value.length);
        offset += padded(it.value.length);
    }
    /* These flags rename the file into place without waiting for the disk. */
    g_file_set_contents_full(path, (const char *)file, (gssize)size,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}
