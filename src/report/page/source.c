#include "report/page/source.h"

#include "base/order.h"

/* The letter of each kind of token that has a colour. */
static const char letters[TOKEN_IMPORT + 1] = {
    [TOKEN_KEYWORD] = 'k', [TOKEN_NUMBER] = 'n', [TOKEN_STRING] = 's', [TOKEN_COMMENT] = 'c'};

token_list source_tokens(const akin_file *file) {
    token_list tokens = {0};
    lex(&tokens, language_load(file->language), file->text);
    return tokens;
}

/* A run is its length in bytes, then its letter. printf would take most of the time. */
static void append_run(GString *styles, uint32_t length, char letter) {
    if (!length) return;
    char digits[10];
    size_t count = 0;
    for (; length; length /= 10) digits[count++] = (char)('0' + length % 10);
    while (count) g_string_append_c(styles, digits[--count]);
    g_string_append_c(styles, letter);
}

/* NULL unless it is a notebook. */
static json_t *cells_of(const akin_file *file) {
    json_t *cells = file->cell_count ? json_array() : NULL;
    for (size_t i = 0; i < file->cell_count; i++)
        json_array_append_new(
            cells, json_pack("[ii]", (int)file->cells[i].line, (int)file->cells[i].cell));
    return cells;
}

json_t *source_record(const akin_file *file, const token_list *tokens, uint32_t start,
                      uint32_t end) {
    g_autoptr(GString) styles = g_string_new(NULL);
    uint32_t done = start;
    size_t first = FIRST_WHERE(i, 0, tokens->count, tokens->at[i].end > start);
    for (size_t i = first; i < tokens->count && tokens->at[i].start < end; i++) {
        const token *t = &tokens->at[i];
        if (!letters[t->kind] || t->end <= done) continue;
        uint32_t from = MAX(t->start, done);
        append_run(styles, from - done, '_');
        done = MIN(t->end, end);
        append_run(styles, done - from, letters[t->kind]);
    }
    return json_pack("{so so so*}", "text", json_stringn_nocheck(file->text + start, end - start),
                     "styles", json_string_nocheck(styles->str), "cells", cells_of(file));
}
