#include "base/parallel.h"
#include "base/radix.h"
#include "compare/search/derived.h"
#include "input/store/record.h"

#include <string.h>

enum { BATCH_FILES = 8192, BATCH_BYTES = 16 << 20 };

/* The last block, while it fills. */
typedef struct {
    int64_t id;
    LIST(brief) briefs;
    LIST(uint64_t) postings; /* New ones. From the top: 32 bits of stem, 24 of slot, 8 of weight. */
} open_block;

static open_block reopen_last_block(store *s) {
    open_block b = {0};
    sqlite3_stmt *row =
        store_query(s, "SELECT id, briefs FROM blocks ORDER BY id DESC LIMIT 1", NULL);
    while (store_step(s, row)) {
        size_t count = sqlite3_column_bytes(row, 1) / sizeof(brief);
        b.id = block_id_in(s, row, 0) + (count >= BLOCK_ENTRIES);
        if (count >= BLOCK_ENTRIES) continue;
        b.briefs.at = g_memdup2(sqlite3_column_blob(row, 1), count * sizeof(brief));
        b.briefs.count = b.briefs.capacity = count;
    }
    return b;
}

static void write_block(store *s, open_block *b) {
    size_t live = 0, count = b->postings.count;
    for (size_t i = 0; i < b->briefs.count; i++) live += b->briefs.at[i].flags & BRIEF_IS_LIVE;
    if (!live) return;
    store_do(s, "REPLACE INTO blocks VALUES(?, ?, ?)",
             WITH(SQL_INT(b->id), SQL_INT(live),
                  SQL_BLOB(b->briefs.at, b->briefs.count * sizeof(brief))));
    g_autofree uint64_t *spare = g_new(uint64_t, count + 1);
    g_autofree posting *run = g_new(posting, BLOCK_ENTRIES);
    const uint64_t *all = b->postings.at;
    if (count) sort_by_top_bits(b->postings.at, spare, count, 32);
    for (size_t i = 0, length = 0; i < count; i++) {
        run[length++] = (posting){(uint16_t)(all[i] >> 8), (uint8_t)all[i]};
        if (i + 1 < count && all[i + 1] >> 32 == all[i] >> 32) continue;
        store_do(s,
                 "INSERT INTO words VALUES(?1, ?2)"
                 " ON CONFLICT DO UPDATE SET postings = CAST(postings || ?2 AS BLOB)",
                 WITH(SQL_INT(word_id(b->id, all[i] >> 32)), SQL_BLOB(run, length * sizeof *run)));
        length = 0;
    }
}

static void add_entry(store *s, open_block *b, int64_t file, const index_entry *e) {
    uint64_t slot = b->briefs.count;
    store_do(s, "INSERT INTO entries VALUES(?, ?, ?, ?, ?, ?, ?, ?)",
             WITH(SQL_INT(b->id * BLOCK_ENTRIES + slot), SQL_INT(file), SQL_INT(e->start),
                  SQL_INT(e->end), SQL_INT(e->doc_start), SQL_INT(e->doc_end),
                  SQL_INT(!!(e->brief.flags & BRIEF_IS_DESCRIBED)),
                  SQL_BLOB(e->nibbles, sizeof e->nibbles)));
    *list_push(&b->briefs) = e->brief;
    for (size_t i = 0; i < e->terms.count; i++)
        *list_push(&b->postings) =
            (uint64_t)e->terms.at[i].stem << 32 | slot << 8 | e->terms.at[i].weight;
    if (b->briefs.count < BLOCK_ENTRIES) return;
    write_block(s, b);
    b->id++;
    b->briefs.count = b->postings.count = 0;
}

typedef struct {
    int64_t id;
    akin_file file;
    snippet_facts facts;
    index_entries entries;
} job;

typedef struct {
    const model *model;
    LIST(job) jobs;
    GStringChunk *texts;
} batch;

static const char *keep(batch *b, const char *text) {
    return text ? g_string_chunk_insert(b->texts, text) : NULL;
}

/* Returns whether there are any files after `done`. */
static bool load_batch(batch *b, store *s, int64_t done) {
    b->jobs.count = 0;
    g_string_chunk_clear(b->texts);
    sqlite3_stmt *row = store_query(s,
                                    "SELECT f.id, language, code, is_snippet, title, text, tags"
                                    " FROM files f JOIN submissions s ON s.id = submission"
                                    " WHERE f.id > ? ORDER BY f.id",
                                    WITH(SQL_INT(done)));
    akin_file file;
    for (size_t bytes = 0; b->jobs.count < BATCH_FILES && bytes < BATCH_BYTES &&
                           store_step(s, row) && file_from_row(&file, s, row, 1);
         bytes += file.length) {
        file.text = keep(b, file.text);
        *list_push(&b->jobs) = (job){.id = sqlite3_column_int64(row, 0),
                                     .file = file,
                                     .facts = {.is_snippet = sqlite3_column_int(row, 3),
                                               .title = keep(b, column_text(row, 4)),
                                               .text = keep(b, column_text(row, 5)),
                                               .tags = keep(b, column_text(row, 6))}};
    }
    sqlite3_reset(row);
    return b->jobs.count;
}

static void *begin_reading(void *context) { return entry_reader_new(((batch *)context)->model); }
static void end_reading(void *reader) { entry_reader_free(reader); }

static void read_one(void *context, void *reader, size_t index) {
    job *j = &((batch *)context)->jobs.at[index];
    j->entries = entries_of(reader, &j->file, &j->facts);
}

/* A release may change the tokens or the normal form, so each has its own. */
static uint64_t recipe(void) {
    return XXH3_64bits_withSeed(akin_version(), strlen(akin_version()), RECIPE);
}

bool derived_are_current(store *s, const model *m) {
    return store_do(s, "SELECT 1 FROM derivation WHERE model = ? AND recipe = ?",
                    WITH(SQL_INT(m->header->checksum), SQL_INT(recipe())));
}

static void start_anew(store *s, const model *m) {
    store_do(s, "DELETE FROM entries", NULL);
    store_do(s, "DELETE FROM blocks", NULL);
    store_do(s, "DELETE FROM words", NULL);
    store_do(s, "DELETE FROM derivation", NULL);
    store_do(s, "INSERT INTO derivation VALUES(?, ?)",
             WITH(SQL_INT(m->header->checksum), SQL_INT(recipe())));
}

void derived_update(store *s, const model *m, int64_t done, const akin_options *options) {
    if (!derived_are_current(s, m)) {
        start_anew(s, m);
        done = 0;
    }
    size_t total = store_do(s, "SELECT count(*) FROM files WHERE id > ?", WITH(SQL_INT(done)));
    if (!total) return;
    open_block block = reopen_last_block(s);
    batch b = {.model = m, .texts = g_string_chunk_new(1 << 20)};
    for (size_t finished = 0; load_batch(&b, s, done);) {
        parallel_run(&(parallel_loop){NULL, b.jobs.count, &b, read_one, begin_reading, end_reading},
                     options);
        for (job *j = b.jobs.at; j < b.jobs.at + b.jobs.count; j++) {
            for (index_entry *e = j->entries.at; e < j->entries.at + j->entries.count; e++) {
                add_entry(s, &block, j->id, e);
                g_free(e->terms.at);
            }
            g_free(j->entries.at);
            done = j->id;
        }
        finished += b.jobs.count;
        if (options && options->progress)
            options->progress("indexing", finished, total, options->progress_context);
    }
    write_block(s, &block);
    g_free(block.briefs.at);
    g_free(block.postings.at);
    g_free(b.jobs.at);
    g_string_chunk_free(b.texts);
}
