/* A cache that is damaged as put_edited says. It must never change a result. */
#include "support.h"

#include "base/label.h"

static uint64_t digest_of_duplicates(void) {
    g_autoptr(akin_duplicates) found = NULL;
    akin_duplicates_options wanted = {.cache = scratch("cache")};
    g_assert(!akin_duplicates_find(&found, samples(), &wanted, &one_thread, NULL));
    g_assert(found->class_count);
    uint64_t digest = 0;
    for (size_t i = 0; i < found->class_count; i++) {
        for (size_t k = 0; k < found->classes[i].clone_count; k++) {
            const akin_clone *c = &found->classes[i].clones[k];
            digest = mix(mix(mix(digest, c->fingerprint), c->kind), (uint64_t)(c->score * 1e6F));
        }
    }
    return digest;
}

typedef struct {
    uint64_t digest;
    char *path;
    GBytes *bytes;
} first_run;

static const first_run *sound_cache(void) {
    static first_run kept;
    if (kept.path) return &kept;
    kept.digest = digest_of_duplicates();
    g_autoptr(GDir) folder = g_dir_open(scratch("cache"), 0, NULL);
    kept.path = g_build_filename(scratch("cache"), g_dir_read_name(folder), NULL);
    kept.bytes = get(kept.path);
    return &kept;
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    if (!g_str_equal(kind, "edits")) return false;
    const first_run *sound = sound_cache();
    discard(scratch("cache"));
    g_mkdir_with_parents(scratch("cache"), 0700);
    put_edited(sound->path, sound->bytes, bytes, length);
    g_assert(digest_of_duplicates() == sound->digest);
    return true;
}

void write_seeds(void) {
    for (size_t at = 0; at < g_bytes_get_size(sound_cache()->bytes); at += at < 256 ? 8 : 256)
        seed("edits", (uint8_t[]){at & 255, at >> 8 & 255, 0, 1, 0xf8}, 5);
}
