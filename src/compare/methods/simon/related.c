/* Two words are related if they keep the same company: the measure is the cosine of their positive
 * pointwise mutual information with the words around them. */
#include "compare/methods/simon/related.h"

#include "base/order.h"
#include "compare/methods/simon/walk.h"

enum { MOST_RELATED = 3000, WINDOW = 2 };

/* A word belongs to programming if it is this much commoner there than in WordNet's definitions. */
static const float JARGON_FROM = 3;
static const float LEAST_COSINE = 0.2F;

/* The commonest words' rows. `numbers` gets each row's place among them, from 1; or else 0. */
static term_list commonest_words(uint32_t *numbers, const lexicon *l) {
    term_list words = {0};
    list_reserve(&words, 1);
    for (uint32_t i = 0; i < l->count; i++)
        *list_push(&words) = (term){i, (float)l->rows[i].documents};
    list_sort(&words, heaviest_term_first);
    words.count = MIN(words.count, MOST_RELATED);
    for (uint32_t i = 0; i < words.count; i++) numbers[words.at[i].key] = i + 1;
    return words;
}

static void count_company(matrix counts, const uint32_t *numbers, const lexicon *l,
                          const GPtrArray *words) {
    uint32_t recent[WINDOW] = {0};
    for (size_t i = 0; i < words->len; i++) {
        const lexicon_row *row = lexicon_find(l, words->pdata[i]);
        uint32_t own = row ? numbers[row - l->rows] : 0;
        for (size_t k = 0; own && k < WINDOW; k++) {
            if (!recent[k]) continue;
            matrix_row(counts, own - 1)[recent[k] - 1]++;
            matrix_row(counts, recent[k] - 1)[own - 1]++;
        }
        recent[i % WINDOW] = own;
    }
}

/* Turns the counts into rows of length 1. Returns each word's share of all counts. */
static double *weigh_company(matrix m) {
    double *shares = g_new0(double, m.rows), total = 1;
    for (int a = 0; a < m.rows; total += shares[a++])
        for (int b = 0; b < m.columns; b++) shares[a] += matrix_row(m, a)[b];
    for (int a = 0; a < m.rows; a++) shares[a] /= total;
    for (int a = 0; a < m.rows; a++) {
        float *row = matrix_row(m, a), squares = 0;
        for (int b = 0; b < m.columns; b++) {
            double lift = row[b] > 1 ? row[b] / total / (shares[a] * shares[b]) : 0;
            row[b] = lift > 1 ? (float)log(lift) : 0;
            squares += row[b] * row[b];
        }
        for (int b = 0; b < m.columns && squares > 0; b++) row[b] /= sqrtf(squares);
    }
    return shares;
}

void relate_words(lexicon_row *rows, const lexicon *l, const GPtrArray *documents,
                  const wordnet *net) {
    g_autofree uint32_t *numbers = g_new0(uint32_t, l->count);
    term_list words = commonest_words(numbers, l);
    matrix company = matrix_new(words.count, words.count);
    matrix cosines = matrix_new(words.count, words.count);
    for (size_t d = 0; d < documents->len; d++)
        count_company(company, numbers, l, documents->pdata[d]);
    g_autofree double *shares = weigh_company(company);
    multiply(cosines, 1, company, company, true);
    for (size_t a = 0; a < words.count; a++) {
        lexicon_row *row = &rows[words.at[a].key];
        const lemma *known = find_lemma(net, row->word);
        if (known && shares[a] * (double)net->gloss_words < JARGON_FROM * (float)known->gloss_uses)
            continue;
        float *near = matrix_row(cosines, a);
        for (size_t k = 0, best = a; k < RELATED_COUNT; k++) {
            near[best] = 0;
            for (size_t b = 0; b < words.count; b++) best = near[b] > near[best] ? b : best;
            if (near[best] >= LEAST_COSINE) row->related[k] = words.at[best].key;
        }
    }
    g_free(company.at);
    g_free(cosines.at);
    g_free(words.at);
}
