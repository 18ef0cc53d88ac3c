/* The mean of the words around one learns to tell it from a few random words. What is not in the
 * header is set as gensim sets it by default. */
#include "learn/cbow.h"

#include "base/order.h"
#include "base/vector.h"
#include "learn/dice.h"
#include "learn/lanes.h"

#include <math.h>

enum {
    EPOCHS = 5,
    RIVALS = 5,
    STRIDE = (CBOW_WIDTH + LANES - 1) / LANES * LANES,
    RIVAL_SLOTS = 1 << 20,
    END = 0, /* Of a sentence. */
};

static const float FIRST_RATE = 0.025F, LAST_RATE = 0.0001F;
static const double COMMON_SHARE = 1e-3; /* A word that is commoner is skipped now and then. */

typedef struct {
    char *word;
    uint64_t count;
    uint32_t number;
} tally;

typedef float padded_row[STRIDE];

typedef struct {
    row_list stream;     /* Sentences of words, by their rank from 1. */
    LIST(size_t) starts; /* Of each text, and the last one's end. */
    LIST(tally) words;   /* Entry END is none. */
    float *kept;         /* Each word's chance not to be skipped. */
    uint32_t *rivals;
    padded_row *in, *out;
} learner;

static void read_texts(learner *l, const char *const *texts, size_t count) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) word = g_string_new(NULL);
    *list_push(&l->words) = (tally){NULL, UINT64_MAX, END};
    *list_push(&l->starts) = 0;
    for (size_t i = 0; i < count; i++) {
        for (const char *at = texts[i]; copy_word(word, 0, &at);) {
            uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, word->str));
            if (!number) {
                number = l->words.count;
                *list_push(&l->words) = (tally){g_strdup(word->str), 0, number};
                g_hash_table_insert(numbers, l->words.at[number].word, GUINT_TO_POINTER(number));
            }
            l->words.at[number].count++;
            *list_push(&l->stream) = number;
            if (at[-1] == '\n' || !*at) *list_push(&l->stream) = END;
        }
        *list_push(&l->starts) = l->stream.count;
    }
}

static int commonest_first(const void *a, const void *b) {
    const tally *x = a, *y = b;
    return ORDER(y->count, x->count) ?: strcmp(x->word, y->word);
}

/* Returns how many are common enough, with END. The others are never kept. */
static size_t rank_words(learner *l) {
    list_sort(&l->words, commonest_first);
    g_autofree uint32_t *ranks = g_new(uint32_t, l->words.count);
    for (uint32_t i = 0; i < l->words.count; i++) ranks[l->words.at[i].number] = i;
    for (size_t i = 0; i < l->stream.count; i++) l->stream.at[i] = ranks[l->stream.at[i]];
    size_t known = 1;
    while (known < l->words.count && l->words.at[known].count >= CBOW_LEAST_COUNT) known++;
    return known;
}

static void set_chances(learner *l, size_t known) {
    double total = 0, damped = 0, reached = 0;
    for (size_t i = 1; i < known; i++) {
        total += (double)l->words.at[i].count;
        damped += pow((double)l->words.at[i].count, 0.75);
    }
    l->kept = g_new0(float, l->words.count);
    l->rivals = g_new0(uint32_t, RIVAL_SLOTS);
    for (size_t i = 1, slot = 0; i < known; i++) {
        double rarity = COMMON_SHARE * total / (double)l->words.at[i].count;
        l->kept[i] = (float)(sqrt(rarity) + rarity);
        reached += pow((double)l->words.at[i].count, 0.75) / damped * RIVAL_SLOTS;
        while (slot < RIVAL_SLOTS && (double)slot < reached) l->rivals[slot++] = i;
    }
}

INLINE void add_times(float *restrict to, const float *restrict row, float times) {
    for (size_t k = 0; k < STRIDE; k++) to[k] += times * row[k];
}

INLINE float dot(const float *a, const float *b) {
    float lanes[LANES] = {0};
    EACH_LANE(k)
    for (size_t at = 0; at < STRIDE; at += LANES) lanes[k] += a[at + k] * b[at + k];
    return sum_of_lanes(lanes);
}

VECTORISED static void learn_sentence(const learner *l, const uint32_t *words, size_t count,
                                      float rate, dice *d) {
    for (size_t i = 0; i < count && count > 1; i++) {
        uint32_t targets[1 + RIVALS] = {words[i]};
        for (size_t r = 1; r <= RIVALS; r++) targets[r] = l->rivals[dice_below(d, RIVAL_SLOTS)];
        size_t reach = 1 + dice_below(d, CBOW_WINDOW);
        size_t first = i > reach ? i - reach : 0, end = MIN(count, i + reach + 1);
        padded_row sum = {0}, change = {0};
        for (size_t j = first; j < end; j++)
            if (j != i) add_times(sum, l->in[words[j]], 1);
        float share = 1 / (float)(end - first - 1), odds[LANES] = {0}, chances[LANES];
        for (size_t r = 0; r <= RIVALS; r++) odds[r] = share * dot(sum, l->out[targets[r]]);
        EACH_LANE(r) chances[r] = quick_logistic(odds[r]);
        for (size_t r = 0; r <= RIVALS; r++) {
            if (r && targets[r] == words[i]) continue;
            float step = ((float)!r - chances[r]) * rate;
            add_times(change, l->out[targets[r]], step);
            add_times(l->out[targets[r]], sum, step * share);
        }
        for (size_t j = first; j < end; j++)
            if (j != i) add_times(l->in[words[j]], change, 1);
    }
}

static void learn_text(const learner *l, row_list *sentence, size_t text, float rate, dice *d) {
    list_reserve(sentence, l->starts.at[text + 1] - l->starts.at[text]);
    for (size_t i = l->starts.at[text], count = 0; i < l->starts.at[text + 1]; i++) {
        uint32_t word = sentence->at[count] = l->stream.at[i];
        count += dice_share(d) < l->kept[word];
        if (word != END) continue;
        learn_sentence(l, sentence->at, count, rate, d);
        count = 0;
    }
}

static void learn(const learner *l, size_t texts, dice *d, const akin_options *options) {
    g_autofree uint32_t *order = indices_new(texts);
    row_list sentence = {0};
    for (size_t i = 0, done = 0; i < EPOCHS * texts; i++) {
        size_t next = i % texts, drawn = next + dice_below(d, texts - next), text = order[drawn];
        order[drawn] = order[next];
        order[next] = text;
        float past = (float)done / (float)(EPOCHS * l->stream.count);
        learn_text(l, &sentence, text, FIRST_RATE + (LAST_RATE - FIRST_RATE) * past, d);
        done += l->starts.at[text + 1] - l->starts.at[text];
        if (options && options->progress)
            options->progress("embedding", i + 1, EPOCHS * texts, options->progress_context);
    }
    g_free(sentence.at);
}

word_vectors cbow(const char *const *texts, size_t count, uint64_t seed,
                  const akin_options *options) {
    learner l = {0};
    read_texts(&l, texts, count);
    size_t known = rank_words(&l);
    set_chances(&l, known);
    g_auto(matrix) rows = matrix_new(2 * known, STRIDE);
    l.in = (padded_row *)rows.at;
    l.out = l.in + known;
    dice d = dice_for(seed, 0);
    for (size_t i = 0; i < known; i++)
        for (size_t k = 0; k < CBOW_WIDTH; k++) l.in[i][k] = (2 * dice_share(&d) - 1) / CBOW_WIDTH;
    if (known > 1) learn(&l, count, &d, options);

    word_vectors v = word_vectors_new(CBOW_WIDTH);
    for (size_t i = 1; i < known; i++)
        memcpy(word_vectors_add(&v, l.words.at[i].word), l.in[i], CBOW_WIDTH * sizeof(float));
    for (size_t i = 0; i < l.words.count; i++) g_free(l.words.at[i].word);
    g_free(l.words.at);
    g_free(l.stream.at);
    g_free(l.starts.at);
    g_free(l.kept);
    g_free(l.rivals);
    return v;
}
