#include "compare/search/hit.h"

#include "compare/search/doc.h"
#include "input/store/record.h"

static uint32_t line_at(const char *text, size_t offset) {
    uint32_t line = 1;
    for (size_t i = 0; i < offset; i++) line += text[i] == '\n';
    return line;
}

static char *copy_column(sqlite3_stmt *row, int column) {
    const char *text = column_text(row, column);
    return text ? g_utf8_make_valid(text, -1) : NULL;
}

akin_hit hit_read(store *s, int64_t id, float score) {
    sqlite3_stmt *row = store_query(
        s,
        "SELECT language, code, start, stop, doc_start, doc_stop, is_snippet, f.path, title, text,"
        " tags, url, author, licence FROM entries e JOIN files f ON f.id = file"
        " JOIN submissions s ON s.id = submission WHERE e.id = ?",
        WITH(SQL_INT(id)));
    akin_file file;
    akin_hit hit = {.score = CLAMP(score, 0, 1)};
    if (!store_step(s, row) || !file_from_row(&file, s, row, 0)) {
        store_fail_as_damaged(s);
        return hit;
    }
    size_t start = sqlite3_column_int64(row, 2), end = sqlite3_column_int64(row, 3);
    size_t doc_start = sqlite3_column_int64(row, 4), doc_end = sqlite3_column_int64(row, 5);
    const char *path = column_text(row, 7);
    if (start >= end || doc_start > doc_end || MAX(end, doc_end) > file.length || !path) {
        store_fail_as_damaged(s);
        return hit;
    }
    hit.name = sqlite3_column_int(row, 6)
                   ? g_strdup(path)
                   : g_strdup_printf("%s:%u-%u", path, line_at(file.text, start),
                                     line_at(file.text, end - 1));
    hit.language = file.language;
    hit.code = g_utf8_make_valid(file.text + start, (gssize)(end - start));
    const char **facts[] = {&hit.title, &hit.text, &hit.tags, &hit.url, &hit.author, &hit.licence};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) *facts[i] = copy_column(row, 8 + (int)i);
    if (!hit.title && !hit.text)
        read_doc((char **)&hit.title, (char **)&hit.text, file.text + doc_start,
                 doc_end - doc_start);
    return hit;
}

void hit_clear(akin_hit *hit) {
    const char *texts[] = {hit->name, hit->code, hit->title,  hit->text,
                           hit->tags, hit->url,  hit->author, hit->licence};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free((char *)texts[i]);
}

void akin_hits_free(akin_hits *hits) {
    if (!hits) return;
    for (size_t i = 0; i < hits->count; i++) hit_clear(&hits->at[i]);
    g_free(hits->at);
    g_free(hits);
}
