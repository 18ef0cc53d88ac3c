/* Learns SIMON's model from descriptions: the space of LSA, and which words are related. */
#include "base/error.h"
#include "compare/methods/simon/lexicon.h"
#include "compare/methods/simon/related.h"
#include "learn/svd.h"

#include <akin/train.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 10000, FEWEST_USES = 3, LONGEST_TEXT = 1000, FEWEST_DOCUMENTS = 100 };

/* Each different description once, as an array of its words, in an order that the input's does not
 * affect. */
static GPtrArray *read_documents(const akin_collection *collection, const wordnet *net) {
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++)
        if (all[i].description) g_hash_table_add(seen, (char *)all[i].description);
    g_autoptr(GList) texts = g_list_sort(g_hash_table_get_keys(seen), (GCompareFunc)strcmp);
    GPtrArray *documents = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (const GList *text = texts; text; text = text->next)
        g_ptr_array_add(documents, lemmas_of(net, text->data, strlen(text->data), LONGEST_TEXT));
    return documents;
}

typedef struct {
    const char *word;
    uint32_t documents, latest;
} tally;

static int alphabetically(const void *a, const void *b) {
    return strcmp((*(tally *const *)a)->word, (*(tally *const *)b)->word);
}

static int commonest_first(const void *a, const void *b) {
    const tally *x = *(tally *const *)a, *y = *(tally *const *)b;
    return x->documents == y->documents  ? alphabetically(a, b)
           : x->documents > y->documents ? -1
                                         : 1;
}

/* Returns the rows, which have only their words and counts so far. */
static lexicon_row *choose_words(uint32_t *count, const GPtrArray *documents) {
    g_autoptr(GHashTable) tallies = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t d = 0; d < documents->len; d++) {
        const GPtrArray *words = documents->pdata[d];
        for (size_t i = 0; i < words->len; i++) {
            tally *t = g_hash_table_lookup(tallies, words->pdata[i]);
            if (!t) {
                g_ptr_array_add(all, t = g_new0(tally, 1));
                g_hash_table_insert(tallies, words->pdata[i], t);
            }
            *t = (tally){words->pdata[i], t->documents + (t->latest != d + 1), d + 1};
        }
    }
    g_ptr_array_sort(all, commonest_first);
    tally **sorted = (tally **)all->pdata;
    for (*count = 0; *count < MIN(all->len, MOST_WORDS); ++*count)
        if (sorted[*count]->documents < FEWEST_USES) break;
    if (*count) qsort(sorted, *count, sizeof(tally *), alphabetically);
    lexicon_row *rows = g_new0(lexicon_row, *count + 1);
    for (uint32_t i = 0; i < *count; i++) {
        rows[i] = (lexicon_row){.documents = MIN(sorted[i]->documents, documents->len - 1),
                                .related = {NO_WORD, NO_WORD}};
        g_strlcpy(rows[i].word, sorted[i]->word, WORD_ROOM);
    }
    return rows;
}

/* A row for each document: TF-IDF, scaled to length 1. */
static sparse_matrix weigh_documents(const lexicon *l, const GPtrArray *documents) {
    size_t *starts = g_new0(size_t, documents->len + 1);
    term_list terms = {0};
    list_reserve(&terms, 1);
    for (size_t d = 0; d < documents->len; starts[++d] = terms.count) {
        const GPtrArray *words = documents->pdata[d];
        uint32_t keys[LONGEST_TEXT], count = 0;
        for (size_t i = 0; i < words->len; i++) {
            const lexicon_row *row = lexicon_find(l, words->pdata[i]);
            if (row) keys[count++] = row - l->rows + 1;
        }
        count_keys(&terms, keys, count);
        float squares = 0;
        for (term *t = terms.at + starts[d]; t < terms.at + terms.count; t++) {
            t->weight *= idf_of(l, &l->rows[--t->key]);
            squares += t->weight * t->weight;
        }
        for (size_t i = starts[d]; i < terms.count; i++) terms.at[i].weight /= sqrtf(squares);
    }
    return (sparse_matrix){documents->len, l->count, starts, terms.at};
}

static void place_words(lexicon_row *rows, const sparse_matrix *m, const akin_options *options) {
    matrix places = truncated_svd(NULL, m, LSA_WIDTH, options);
    for (size_t i = 0; i < m->columns; i++) {
        const float *place = matrix_row(places, i);
        for (int k = 0; k < places.columns; k++)
            rows[i].step = MAX(rows[i].step, fabsf(place[k]) / INT8_MAX);
        for (int k = 0; k < places.columns && isnormal(rows[i].step); k++)
            rows[i].place[k] = (int8_t)lrintf(place[k] / rows[i].step);
    }
    g_free(places.at);
}

akin_status akin_train_simon(size_t *descriptions, const akin_collection *collection,
                             const char *output, const akin_options *options, akin_error *err) {
    g_auto(wordnet) net = {0};
    akin_status status = blas_load(err);
    if (!status) status = wordnet_open(&net, options, err);
    if (status) return status;
    g_autoptr(GPtrArray) documents = read_documents(collection, &net);
    lexicon made = {.documents = documents->len};
    g_autofree lexicon_row *rows = choose_words(&made.count, documents);
    made.rows = rows;
    *descriptions = documents->len;
    if (documents->len < FEWEST_DOCUMENTS || !made.count)
        return fail(err, AKIN_EEMPTY,
                    "simon learns from rows with a title or text, and needs %d different ones that "
                    "share words; there are %u",
                    FEWEST_DOCUMENTS, documents->len);
    g_auto(sparse_matrix) weights = weigh_documents(&made, documents);
    place_words(rows, &weights, options);
    relate_words(rows, &made, documents, &net);
    return lexicon_write(&made, output, err);
}
