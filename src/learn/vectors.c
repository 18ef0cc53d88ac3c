#include "learn/vectors.h"

#include <string.h>

word_vectors word_vectors_new(size_t width) {
    word_vectors v = {matrix_new(1, width), 1, g_ptr_array_new_with_free_func(g_free),
                      g_hash_table_new(g_str_hash, g_str_equal)};
    g_ptr_array_add(v.words, g_strdup(""));
    return v;
}

void word_vectors_clear(word_vectors *v) {
    matrix_clear(&v->rows);
    g_clear_pointer(&v->places, g_hash_table_unref);
    g_clear_pointer(&v->words, g_ptr_array_unref);
}

float *word_vectors_add(word_vectors *v, const char *word) {
    uint32_t row = word_vectors_find(v, word);
    if (row) return matrix_row(v->rows, row);
    row = v->rows.rows++;
    size_t size = v->rows.stride * sizeof(float);
    v->rows.at = list_grow(v->rows.at, &v->capacity, row + 1, size);
    g_ptr_array_add(v->words, g_strdup(word));
    g_hash_table_insert(v->places, v->words->pdata[row], GUINT_TO_POINTER(row));
    return memset(matrix_row(v->rows, row), 0, size);
}

bool copy_word(GString *word, size_t kept, const char **at) {
    if (!**at) return false;
    g_string_truncate(word, kept);
    for (; **at && **at != ' ' && **at != '\n'; ++*at) g_string_append_c(word, **at);
    *at += **at != '\0';
    return true;
}

row_list word_vectors_rows(const word_vectors *v, const char *prefix, const char *text) {
    row_list rows = {0};
    g_autoptr(GString) word = g_string_new(prefix);
    for (size_t kept = word->len; copy_word(word, kept, &text);)
        *list_push(&rows) = word_vectors_find(v, word->str);
    return rows;
}
