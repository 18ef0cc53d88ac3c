#include "compare/methods/simon/lexicon.h"

#include "base/model_file.h"
#include "base/shipped.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC "akinsimn"

enum { VERSION = 1 };

typedef struct {
    char magic[8];
    uint32_t version, documents;
    uint64_t checksum; /* Of the rows, with `documents` as the seed. */
} header;

static bool is_sound(const lexicon *l, const lexicon_row *row) {
    for (size_t k = 0; k < RELATED_COUNT; k++)
        if (row->related[k] != NO_WORD && row->related[k] >= l->count) return false;
    return !row->word[WORD_ROOM - 1] && row->documents < l->documents && fabsf(row->step) <= 1;
}

static const char *lay_out(void *out, GBytes *bytes) {
    lexicon *l = out;
    size_t size;
    const header *h = g_bytes_get_data(bytes, &size);
    if (size < sizeof *h || memcmp(h->magic, MAGIC, sizeof h->magic) != 0)
        return "is not a model of the method simon";
    if (h->version > VERSION) return "was made by a newer akin";
    size -= sizeof *h;
    *l = (lexicon){(const lexicon_row *)(h + 1), size / sizeof *l->rows, h->documents, NULL};
    bool is_whole = l->count && XXH3_64bits_withSeed(l->rows, size, h->documents) == h->checksum;
    for (uint32_t i = 0; is_whole && i < l->count; i++) is_whole = is_sound(l, &l->rows[i]);
    if (!is_whole) return "is damaged";
    l->file = g_bytes_ref(bytes);
    return NULL;
}

akin_status lexicon_open(lexicon *out, const char *path, akin_error *err) {
    *out = (lexicon){0};
    return model_file_read(out, lay_out, "simon", path, err);
}

void lexicon_close(lexicon *l) {
    g_bytes_unref(l->file);
    *l = (lexicon){0};
}

akin_status lexicon_write(const lexicon *l, const char *path, akin_error *err) {
    size_t size = l->count * sizeof *l->rows;
    g_autofree header *h = g_malloc(sizeof *h + size);
    *h = (header){MAGIC, VERSION, l->documents, XXH3_64bits_withSeed(l->rows, size, l->documents)};
    memcpy(h + 1, l->rows, size);
    return write_data_file(h, sizeof *h + size, "model", path, err);
}

static int by_word(const void *word, const void *row) {
    return strcmp(word, ((const lexicon_row *)row)->word);
}

const lexicon_row *lexicon_find(const lexicon *l, const char *word) {
    return bsearch(word, l->rows, l->count, sizeof *l->rows, by_word);
}
