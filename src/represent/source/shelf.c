#include "represent/source/shelf.h"

#include "input/collection.h"
#include "shards/sizes.h"

enum { DEFAULT_LEAST_TOKENS = 50, DEFAULT_LEAST_LINES = 5 };

enum {
    BATCH_FACTOR = 48,
    LEAST_FILE_BYTES = 64, /* Even an empty one costs something. */
    /* For each byte of text: in a source, and while it is lexed. */
    SOURCE_BYTES = 8,
    LEXING_BYTES = 16,
};

/* The length of the folder that all paths start with. */
static size_t shared_folder(const shelf *s) {
    const char *first = s->count ? s->files[0]->path : "";
    size_t length = strlen(first);
    for (size_t i = 0; i < s->count; i++)
        while (length &&
               (first[length - 1] != '/' || strncmp(first, s->files[i]->path, length) != 0))
            length--;
    return length;
}

typedef struct {
    const shelf *shelf;
    size_t shared_folder;
} lexing;

static void lex_batch(void *context, void *reader, size_t batch, shard *out) {
    const lexing *job = context;
    size_t first = job->shelf->batches.at[batch], count = job->shelf->batches.at[batch + 1] - first;
    source_card *cards = g_new(source_card, count);
    shard_summarise(out, cards, count * sizeof *cards);
    for (size_t i = 0; i < count; i++) {
        const akin_file *file = job->shelf->files[first + i];
        source s = source_read_with(reader, file, file->path + job->shared_folder);
        cards[i] = (source_card){s.count,      s.line_count, s.long_token_count,
                                 s.page_count, s.is_test,    s.has_open_mark};
        shard_add(out, s.labels, source_size(&s));
    }
}

static void cut_batches(shelf *s) {
    size_t total = 0;
    for (size_t i = 0; i < s->count; i++) {
        total += s->files[i]->length + LEAST_FILE_BYTES;
        s->largest_file = MAX(s->largest_file, s->files[i]->length);
    }
    size_t filled = s->batch_bytes = task_share(total, BATCH_FACTOR);
    for (size_t i = 0; i < s->count; i++)
        cut_before(&s->batches, i, s->files[i]->length + LEAST_FILE_BYTES, &filled, s->batch_bytes);
    *list_push(&s->batches) = s->count;
}

static size_t table_bytes(const shelf *s) {
    return s->count * (sizeof(void *) + 2 * sizeof(source_card) + sizeof(shard_part));
}

bool shelf_read_files(shelf *out, file_list files, const akin_duplicates_options *wanted,
                      const akin_options *options) {
    *out = (shelf){options, wanted->least_tokens ?: DEFAULT_LEAST_TOKENS,
                   wanted->least_lines ?: DEFAULT_LEAST_LINES, files.count, .files = files.at};
    uint32_t settings[] = {out->least_tokens, out->least_lines, wanted->units,
                           wanted->list_left_out};
    work_note(options, settings, sizeof settings);
    if (!work_reserve(options, table_bytes(out))) return false;
    cut_batches(out);
    size_t needed = SOURCE_BYTES * out->batch_bytes + LEXING_BYTES * out->largest_file;
    out->lexed = stage_run(
        &(stage_plan){"lexing", out->batches.count - 1, &(lexing){out, shared_folder(out)},
                      lex_batch, source_reader_new, source_reader_free, .task_bytes = needed},
        options);
    if (!out->lexed) return false;
    out->cards = stage_join_summaries(out->lexed, NULL);
    for (size_t i = 0; i < out->count; i++) out->tokens += out->cards[i].count;
    return true;
}

bool shelf_read(shelf *out, const akin_collection *collection,
                const akin_duplicates_options *wanted, const akin_options *options) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    file_list files = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t f = 0; f < submissions[i].file_count; f++)
            *list_push(&files) = &submissions[i].files[f];
    collection_note(collection, options);
    return shelf_read_files(out, files, wanted, options);
}

void shelf_clear(shelf *s) {
    work_release(s->options, table_bytes(s));
    stage_free(s->lexed);
    g_free(s->files);
    g_free(s->cards);
    g_free(s->batches.at);
}
