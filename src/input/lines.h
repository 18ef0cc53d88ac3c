/* Streams a file of lines, plain or compressed, in chunks whose bounds depend on its bytes alone.
 */
#pragma once
#include "input/limits.h"

#include <archive.h>
#include <glib.h>

/* Room for the largest file with every byte written as \u00XX. */
#define LINE_LIMIT (8 * FILE_LIMIT)

typedef struct {
    struct archive *reader;
    const char *at; /* What is left of the block at hand, */
    size_t left;    /* and its size. */
    size_t done;    /* Bytes before it. */
    int status;     /* ARCHIVE_OK until the end or a failure. */
} line_stream;

/* Reads the first block. A failure shows in `status`. */
void lines_open(line_stream *s, const char *path);
void lines_close(line_stream *s);

static inline bool lines_have_failed(const line_stream *s) {
    return s->status != ARCHIVE_OK && s->status != ARCHIVE_EOF;
}

/* About how long the next chunk is. */
size_t lines_chunk_size(const line_stream *s);
/* Appends the next chunk to `out`, or steps over it if that is NULL. Each of its lines ends in LF,
 * and one that passes the limit is cut short, but still passes it. */
void lines_take(line_stream *s, GString *out);
