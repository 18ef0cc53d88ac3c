#include "shards/shard.h"

#include "base/label.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_BYTES = 256 << 10 };

void shard_summarise(shard *out, void *bytes, size_t size) {
    out->summary = bytes;
    out->header.summary_size = size;
}

void shard_add(shard *out, void *bytes, size_t size) {
    *list_push(&out->parts) = (shard_part){bytes, size};
    *list_push(&out->ends) = out->header.parts_size + size;
    out->header.part_count++;
    out->header.parts_size += padded(size);
}

void shard_drop_parts(shard *s) {
    for (size_t i = 0; i < s->parts.count; i++) g_free((void *)s->parts.at[i].at);
    g_clear_pointer(&s->parts.at, g_free);
    s->parts.count = s->parts.capacity = 0;
    s->is_held = false;
}

typedef void byte_sink(void *sink, const void *bytes, size_t size);

static void put_padded(byte_sink *put, void *sink, const void *bytes, size_t size) {
    if (size) put(sink, bytes, size);
    put(sink, &(uint64_t){0}, padded(size) - size);
}

static void put_parts(byte_sink *put, void *sink, const shard *s) {
    put_padded(put, sink, s->ends.at, s->ends.count * sizeof *s->ends.at);
    for (size_t i = 0; i < s->parts.count; i++)
        put_padded(put, sink, s->parts.at[i].at, s->parts.at[i].size);
}

static void to_sum(void *sum, const void *bytes, size_t size) {
    XXH3_64bits_update(sum, bytes, size);
}

static void to_file(void *file, const void *bytes, size_t size) { fwrite(bytes, 1, size, file); }

static uint64_t summary_sum(const shard *s) {
    shard_header h = s->header;
    h.summary_sum = 0;
    return XXH3_64bits_withSeed(s->summary, h.summary_size, XXH3_64bits(&h, sizeof h));
}

void shard_sum(shard *s) {
    XXH3_state_t sum;
    XXH3_64bits_reset(&sum);
    put_parts(to_sum, &sum, s);
    s->header.parts_sum = XXH3_64bits_digest(&sum);
    s->header.summary_sum = summary_sum(s);
}

bool shard_write(const shard *s, const char *path) {
    g_autofree char *partial = g_strconcat(path, ".part", NULL);
    g_autofree char *buffer = g_malloc(BUFFER_BYTES);
    int descriptor = open(partial, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file) return false;
    setvbuf(file, buffer, _IOFBF, BUFFER_BYTES);
    to_file(file, &s->header, sizeof s->header);
    put_padded(to_file, file, s->summary, s->header.summary_size);
    put_parts(to_file, file, s);
    bool is_whole = !ferror(file);
    if (fclose(file) == 0 && is_whole && rename(partial, path) == 0) return true;
    int cause = errno;
    unlink(partial);
    errno = cause;
    return false;
}

bool read_exactly(int descriptor, void *to, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(descriptor, (char *)to + done, size - done, (off_t)(offset + done));
        if (got == 0) errno = EIO;
        if (got <= 0 && errno != EINTR) return false;
        done += MAX(got, 0);
    }
    return true;
}

static bool has_sound_parts(const shard_header *h, int descriptor) {
    g_autofree char *buffer = g_malloc(BUFFER_BYTES);
    XXH3_state_t sum;
    XXH3_64bits_reset(&sum);
    for (uint64_t at = shard_ends_at(h); at < shard_file_size(h); at += BUFFER_BYTES) {
        size_t size = MIN(BUFFER_BYTES, shard_file_size(h) - at);
        if (!read_exactly(descriptor, buffer, size, at)) return false;
        to_sum(&sum, buffer, size);
    }
    return XXH3_64bits_digest(&sum) == h->parts_sum;
}

static bool load_from(shard *s, int descriptor, bool verifies) {
    struct stat status;
    shard_header *h = &s->header;
    if (fstat(descriptor, &status) != 0 || !read_exactly(descriptor, h, sizeof *h, 0)) return false;
    errno = EIO;
    uint64_t size = status.st_size;
    s->is_spent = size != shard_file_size(h);
    if (h->summary_size > size || (s->is_spent && size != shard_ends_at(h))) return false;
    s->summary = g_malloc(h->summary_size);
    if (!read_exactly(descriptor, s->summary, h->summary_size, sizeof *h) ||
        summary_sum(s) != h->summary_sum)
        return false;
    if (s->is_spent) return true;
    s->ends.at = g_new(uint64_t, s->ends.count = h->part_count);
    return read_exactly(descriptor, s->ends.at, h->part_count * sizeof *s->ends.at,
                        shard_ends_at(h)) &&
           (!verifies || has_sound_parts(h, descriptor));
}

bool shard_load(shard *s, const char *path, bool verifies) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    shard found = {.is_done = true, .is_stored = true};
    bool is_sound = load_from(&found, descriptor, verifies);
    int cause = errno;
    close(descriptor);
    if (is_sound) *s = found;
    if (!is_sound) g_free(found.summary);
    if (!is_sound) g_free(found.ends.at);
    errno = cause;
    return is_sound;
}
