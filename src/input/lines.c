#include "input/lines.h"

#include "input/unpack.h"
#include "shards/sizes.h"

#include <string.h>

enum { BLOCK_BYTES = 256 << 10, LEAST_CHUNK_BYTES = 128 << 10, CHUNK_FACTOR = 100 };

static void refill(line_stream *s) {
    while (!s->left && s->status == ARCHIVE_OK) {
        const void *block = NULL;
        s->status = archive_read_data_block(s->reader, &block, &s->left, &(la_int64_t){0});
        s->at = block;
        if (s->status != ARCHIVE_OK) s->left = 0;
    }
}

void lines_open(line_stream *s, const char *path) {
    *s = (line_stream){.reader = archive_read_new()};
    archive_read_support_format_raw(s->reader);
    archive_read_support_format_empty(s->reader);
    unpack_enable_compressions(s->reader);
    struct archive_entry *header;
    s->status = archive_read_open_filename(s->reader, path, BLOCK_BYTES);
    if (s->status == ARCHIVE_OK) s->status = archive_read_next_header(s->reader, &header);
    refill(s);
}

void lines_close(line_stream *s) { archive_read_free(s->reader); }

size_t lines_chunk_size(const line_stream *s) {
    return MAX(LEAST_CHUNK_BYTES, task_share(s->done, CHUNK_FACTOR));
}

/* A line that a failure has cut is dropped. */
static void end_chunk(GString *out, bool is_cut) {
    size_t whole = out->len;
    while (is_cut && whole && out->str[whole - 1] != '\n') whole--;
    g_string_truncate(out, whole);
    if (whole && out->str[whole - 1] != '\n') g_string_append_c(out, '\n');
}

void lines_take(line_stream *s, GString *out) {
    size_t size = lines_chunk_size(s), start = s->done;
    const char *end = NULL;
    for (; s->left && !end; refill(s)) {
        size_t taken = s->done - start, early = MIN(s->left, size - MIN(size, taken));
        end = memchr(s->at + early, '\n', s->left - early);
        size_t count = end ? (size_t)(end + 1 - s->at) : s->left;
        if (out && taken <= size + LINE_LIMIT) g_string_append_len(out, s->at, (gssize)count);
        s->at += count;
        s->left -= count;
        s->done += count;
    }
    if (out) end_chunk(out, !end && lines_have_failed(s));
}
