#include "compare/methods/simon/content.h"

#include "base/order.h"
#include "learn/blas.h"

#include <stdlib.h>
#include <string.h>

content *content_new(const lexicon *l, GPtrArray *lemmas) {
    g_ptr_array_sort(lemmas, by_string);
    content *c = g_malloc0(sizeof *c + lemmas->len * sizeof *c->words);
    for (size_t i = 0; i < lemmas->len; i++) {
        if (!i || strcmp(lemmas->pdata[i - 1], lemmas->pdata[i]) != 0) {
            c->words[c->count].row = lexicon_find(l, lemmas->pdata[i]);
            g_strlcpy(c->words[c->count++].word, lemmas->pdata[i], WORD_ROOM);
        }
        c->words[c->count - 1].weight += idf_of(l, c->words[c->count - 1].row);
    }
    float squares = 0;
    for (size_t i = 0; i < c->count; i++) squares += c->words[i].weight * c->words[i].weight;
    for (weighed_word *w = c->words; w < c->words + c->count; w++) {
        w->weight /= sqrtf(squares);
        for (size_t k = 0; w->row && k < LSA_WIDTH; k++)
            c->place[k] += w->weight * w->row->step * (float)w->row->place[k];
    }
    float length = sqrtf(dot_product(c->place, c->place, LSA_WIDTH));
    c->scale = isnormal(length) ? 1 / length : 0;
    for (size_t k = 0; k < LSA_WIDTH; k++) c->place[k] *= c->scale;
    return c;
}

static int by_word(const void *a, const void *b) {
    return strcmp(((const weighed_word *)a)->word, ((const weighed_word *)b)->word);
}

float content_share(const content *a, size_t word, const content *b, content_measure measure) {
    const weighed_word *w = &a->words[word];
    if (measure == BY_TFIDF) {
        const weighed_word *other = bsearch(w, b->words, b->count, sizeof *w, by_word);
        return other ? w->weight * other->weight : 0;
    }
    if (!w->row) return 0;
    float sum = 0;
    for (size_t k = 0; k < LSA_WIDTH; k++) sum += (float)w->row->place[k] * b->place[k];
    return sum * w->row->step * w->weight * a->scale;
}

float content_compare(const content *a, const content *b, content_measure measure) {
    float cosine = measure == BY_LSA ? dot_product(a->place, b->place, LSA_WIDTH) : 0;
    for (size_t i = 0; measure == BY_TFIDF && i < a->count; i++)
        cosine += content_share(a, i, b, measure);
    return CLAMP(cosine, 0, 1);
}
