/* The file is read in rounds of a chunk for each hand. Every process streams all of it, but keeps
 * and decodes only its own chunks. */
#include "input/jsonl.h"

#include "base/list.h"
#include "input/decode.h"
#include "input/lines.h"
#include "input/names.h"
#include "input/row.h"
#include "input/unpack.h"

#include <string.h>

/* A task holds its chunk, and twice what it makes of that. */
enum { TASK_BYTES_PER_BYTE = 4 };

typedef struct {
    row_setting rows;
    line_stream stream;
    LIST(GString *) chunks; /* Of this round. NULL for another process's. */
    size_t lines_done;
    bool has_rows;
} reader;

bool jsonl_is_named(const char *path) {
    if (strcmp(path, STANDARD_INPUT) == 0) return true;
    if (!has_extension(path, "gz bz2 xz zst lz4")) return has_extension(path, "jsonl");
    g_autofree char *inner = name_less_extension(path);
    return has_extension(inner, "jsonl");
}

static void decode_chunk(void *context, G_GNUC_UNUSED void *scratch, size_t index, shard *out) {
    const reader *r = context;
    const GString *chunk = r->chunks.at[index];
    g_autoptr(GString) line = g_string_new(NULL);
    parcel p = parcel_new(MIN(chunk->len, FILE_LIMIT));
    for (const char *at = chunk->str, *last = at + chunk->len, *end; at < last; at = end + 1) {
        end = memchr(at, '\n', last - at);
        row_pack(&p, &r->rows, at, end - at, line);
    }
    parcel_send(&p, out);
}

/* Long lines end a round early. Returns the size of a usual chunk. */
static size_t take_chunks(reader *r, const akin_options *options) {
    size_t size = lines_chunk_size(&r->stream), start = r->stream.done;
    size_t hands = work_hands(options, TASK_BYTES_PER_BYTE * size);
    while (r->stream.left && r->chunks.count < hands && r->stream.done - start < 2 * hands * size) {
        GString *chunk = work_is_mine(options, r->chunks.count) ? g_string_sized_new(size) : NULL;
        lines_take(&r->stream, *list_push(&r->chunks) = chunk);
    }
    return size;
}

/* False if the work has failed. */
static bool read_round(reader *r) {
    draft *d = r->rows.draft;
    size_t size = take_chunks(r, d->options);
    const stage *s = draft_run(d, (stage_plan){.count = r->chunks.count,
                                               .context = r,
                                               .each = decode_chunk,
                                               .task_bytes = TASK_BYTES_PER_BYTE * size});
    for (size_t i = 0; i < r->chunks.count; i++) {
        if (r->chunks.at[i]) g_string_free(r->chunks.at[i], TRUE);
        if (!s) continue;
        parcel p = parcel_open(s, i);
        while (!parcel_is_empty(&p)) r->has_rows |= row_unpack(&p, &r->rows, ++r->lines_done);
        parcel_close(&p);
    }
    r->chunks.count = 0;
    return draft_reserve(d);
}

/* Why a file that starts so is not JSON Lines, or NULL. */
static const char *wrong_kind(const line_stream *stream) {
    g_autofree char *copy = g_strndup(stream->left ? stream->at : "", MIN(stream->left, 256));
    const char *start = copy;
    if (g_str_has_prefix(start, "\xFF\xFE") || g_str_has_prefix(start, "\xFE\xFF"))
        return "JSON Lines must be saved as UTF-8, not UTF-16";
    if (g_str_has_prefix(start, "\uFEFF")) start += strlen("\uFEFF");
    if (start[strspn(start, " \t\r\n")] == '[')
        return "a JSON array, not JSON Lines; `jq -c '.[]'` puts each object on a line";
    return NULL;
}

static void read_rounds(reader *r) {
    const akin_options *options = r->rows.draft->options;
    size_t total = entry_size(r->rows.source->root);
    while (r->stream.left && read_round(r)) {
        size_t done = archive_filter_bytes(r->stream.reader, -1);
        if (options && options->progress)
            options->progress("reading", r->stream.left ? MIN(done, total) : total, total,
                              options->progress_context);
    }
    g_free(r->chunks.at);
}

void jsonl_read(draft *d, const source *from, draft_owner *owner) {
    const char *path = draft_keep(d, from->root->path);
    reader r = {.rows = {d, from, owner, path}};
    lines_open(&r.stream, strcmp(path, STANDARD_INPUT) ? path : NULL);
    const char *problem = wrong_kind(&r.stream);
    if (!problem) read_rounds(&r);
    /* If only one process of a team lost rows, its next shards are then not the others'. */
    if (lines_have_failed(&r.stream)) work_note(d->options, &r.stream.done, sizeof r.stream.done);
    if (problem)
        draft_lose(d, path, "%s", problem);
    else if (lines_have_failed(&r.stream) && r.lines_done)
        draft_lose(d, path, "unreadable after line %zu: %s", r.lines_done,
                   unpack_error(r.stream.reader));
    else if (lines_have_failed(&r.stream))
        draft_lose(d, path, UNREADABLE_FORMAT, unpack_error(r.stream.reader));
    else if (!r.has_rows)
        draft_skip(d, path, EMPTY_REASON);
    lines_close(&r.stream);
}
