#include "compare/methods/onespace/spaces.h"

#include "learn/cbow.h"
#include "learn/procrustes.h"

GPtrArray *languages_by_count(const akin_language *const *languages, size_t count) {
    GPtrArray *found = g_ptr_array_new();
    LIST(size_t) counts = {0};
    const akin_language *next;
    for (size_t l = 0; (next = akin_language_at(l)); l++) {
        size_t own = 0, place = 0;
        for (size_t i = 0; i < count; i++) own += languages[i] == next;
        if (!own) continue;
        for (size_t i = 0; i < counts.count; i++) place += counts.at[i] >= own;
        *list_push(&counts) = own;
        g_ptr_array_insert(found, (int)place, (void *)next);
    }
    g_free(counts.at);
    return found;
}

word_vectors learn_space(const word_sources *from, const akin_language *only,
                         const akin_options *options) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (size_t i = 0; i < from->count; i++)
        if (!only || from->languages[i] == only) g_ptr_array_add(texts, from->texts[i]);
    for (size_t i = 0; i < from->manual.count; i++)
        if (!only || page_is_for(&from->manual.at[i], only))
            g_ptr_array_add(texts, from->manual.at[i].text);
    return cbow((const char *const *)texts->pdata, texts->len,
                from->seed + (only ? g_str_hash(only->name) : 0), options);
}

static void rotate(word_vectors *v, const word_vectors *onto) {
    g_autofree uint32_t *own = g_new(uint32_t, v->words->len),
                        *other = g_new(uint32_t, v->words->len);
    size_t shared = 0;
    for (uint32_t i = 1; i < v->words->len; i++) {
        own[shared] = i;
        other[shared] = word_vectors_find(onto, v->words->pdata[i]);
        shared += other[shared] != NO_WORD;
    }
    if (shared < CBOW_WIDTH) return; /* Too few to fix a rotation. */
    g_auto(matrix) from = matrix_gather(v->rows, own, shared);
    g_auto(matrix) to = matrix_gather(onto->rows, other, shared);
    g_auto(matrix) turn = procrustes(from, to);
    g_auto(matrix) turned = matrix_new(v->rows.rows, CBOW_WIDTH);
    multiply(turned, 1, v->rows, turn, false);
    memcpy(v->rows.at, turned.at, (size_t)turned.rows * CBOW_WIDTH * sizeof(float));
}

word_vectors learn_spaces(const word_sources *from, bool rotates, const akin_options *options) {
    word_vectors all = word_vectors_new(CBOW_WIDTH);
    g_auto(word_vectors) first = {0};
    g_autoptr(GPtrArray) languages = languages_by_count(from->languages, from->count);
    for (size_t l = 0; l < languages->len; l++) {
        const akin_language *of = languages->pdata[l];
        word_vectors own = learn_space(from, of, options);
        make_rows_unit(own.rows);
        if (l && rotates) rotate(&own, &first);
        for (size_t i = 1; i < own.words->len; i++) {
            g_autofree char *word = g_strconcat(of->name, ":", own.words->pdata[i], NULL);
            memcpy(word_vectors_add(&all, word), matrix_row(own.rows, i),
                   CBOW_WIDTH * sizeof(float));
        }
        if (l) word_vectors_clear(&own);
        if (!l) first = own;
    }
    return all;
}
