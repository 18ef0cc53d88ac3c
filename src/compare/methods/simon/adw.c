/* Each word takes the sense that is nearest to any sense of the other text. A text's signature is
 * the sum of its senses', which is what one walk from all of them would give. */
#include "compare/methods/simon/adw.h"

#include "base/order.h"
#include "base/parallel.h"
#include "compare/methods/simon/walk.h"

#include <math.h>
#include <string.h>

enum { HEAD = 48 }; /* Senses are aligned by so many of their likeliest synsets. */

/* A word that WordNet lacks is a node by itself, and has about what a walk leaves at its start. */
static const float LONE_WEIGHT = 0.2F;

typedef struct {
    const char *spelling;
    uint32_t first, count; /* In `senses`. */
} known_word;

typedef struct {
    term_list terms;
    float scale; /* Gives its head length 1. */
} signature;

struct adw {
    const wordnet *net;
    GHashTable *numbers; /* Of the words, from 1. */
    LIST(known_word) words;
    LIST(uint32_t) senses; /* Nodes: synsets, and then lone words. */
    uint32_t node_count;
    signature **signatures;  /* For each node that is a sense, */
    LIST(uint32_t) distinct; /* and these are they. */
};

adw *adw_new(const wordnet *net) {
    adw *a = g_new(adw, 1);
    *a = (adw){net, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
               .node_count = net->synset_count};
    return a;
}

void adw_free(adw *a) {
    if (!a) return;
    for (size_t i = 0; i < a->distinct.count; i++) {
        g_free(a->signatures[a->distinct.at[i]]->terms.at);
        g_free(a->signatures[a->distinct.at[i]]);
    }
    g_hash_table_unref(a->numbers);
    g_free(a->words.at);
    g_free(a->senses.at);
    g_free(a->signatures);
    g_free(a->distinct.at);
    g_free(a);
}

static uint32_t number_of(adw *a, const char *spelling) {
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(a->numbers, spelling));
    if (number) return number - 1;
    char *kept = g_strdup(spelling);
    uint32_t first = a->senses.count;
    const lemma *l = find_lemma(a->net, spelling);
    for (int k = 0; l && k < PART_COUNT; k++) {
        int part = (commonest_part(l) + k) % PART_COUNT;
        for (size_t i = 0; i < l->sense_counts[part]; i++)
            *list_push(&a->senses) = l->senses[part][i];
    }
    if (a->senses.count == first) *list_push(&a->senses) = a->node_count++;
    *list_push(&a->words) = (known_word){kept, first, a->senses.count - first};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    g_hash_table_insert(a->numbers, kept, GUINT_TO_POINTER(a->words.count));
    return a->words.count - 1;
}

void adw_add(adw *a, phrase *to, const char *spelling) {
    if (to->count == LONGEST_PHRASE) return;
    uint32_t word = number_of(a, spelling);
    for (size_t i = 0; i < to->count; i++)
        if (to->words[i] == word) return;
    to->words[to->count++] = word;
}

const char *adw_spelling(const adw *a, uint32_t word) { return a->words.at[word].spelling; }

static void *begin_walking(void *context) { return walker_new(((const adw *)context)->net); }

static void end_walking(void *scratch) { walker_free(scratch); }

static void walk_one(void *context, void *scratch, size_t index) {
    const adw *a = context;
    uint32_t start = a->distinct.at[index];
    signature *s = a->signatures[start];
    if (start < a->net->synset_count)
        s->terms = walk_from(scratch, start);
    else
        *list_push(&s->terms) = (term){start, LONE_WEIGHT};
    float squares = 0;
    for (size_t i = 0; i < MIN(s->terms.count, HEAD); i++)
        squares += s->terms.at[i].weight * s->terms.at[i].weight;
    s->scale = 1 / sqrtf(squares);
}

void adw_walk(adw *a, const akin_options *options) {
    a->signatures = g_new0(signature *, a->node_count);
    for (const uint32_t *s = a->senses.at; s < a->senses.at + a->senses.count; s++) {
        if (a->signatures[*s]) continue;
        a->signatures[*s] = g_new0(signature, 1);
        *list_push(&a->distinct) = *s;
    }
    parallel_run(
        &(parallel_loop){"walking", a->distinct.count, a, walk_one, begin_walking, end_walking},
        options);
}

/* A node in the head of a sense of the first phrase. */
typedef struct {
    uint32_t node, sense;
    uint32_t next; /* The one before with that node, from 1. */
    float weight;
} posting;

struct adw_scratch {
    const adw *adw;
    uint32_t *latest; /* For each node: its last posting, from 1. All zeros between calls, */
    float *weights;   /* and so are these. */
    LIST(posting) postings;
    LIST(float) dots;
    term_list sums[2];
};

adw_scratch *adw_scratch_new(const adw *a) {
    adw_scratch *s = g_new(adw_scratch, 1);
    *s = (adw_scratch){a, g_new0(uint32_t, a->node_count), .weights = g_new0(float, a->node_count)};
    return s;
}

void adw_scratch_free(adw_scratch *s) {
    g_free(s->latest);
    g_free(s->weights);
    g_free(s->postings.at);
    g_free(s->dots.at);
    g_free(s->sums[0].at);
    g_free(s->sums[1].at);
    g_free(s);
}

static const signature *sense_of(const adw *a, uint32_t word, uint32_t sense) {
    return a->signatures[a->senses.at[a->words.at[word].first + sense]];
}

static void post_senses(adw_scratch *s, const phrase *x) {
    s->postings.count = s->dots.count = 0;
    for (const uint32_t *word = x->words; word < x->words + x->count; word++) {
        for (uint32_t i = 0; i < s->adw->words.at[*word].count; i++, s->dots.count++) {
            const signature *own = sense_of(s->adw, *word, i);
            for (size_t k = 0; k < MIN(own->terms.count, HEAD); k++) {
                term t = own->terms.at[k];
                *list_push(&s->postings) =
                    (posting){t.key, s->dots.count, s->latest[t.key], t.weight * own->scale};
                s->latest[t.key] = s->postings.count;
            }
        }
    }
    list_reserve(&s->dots, s->dots.count);
}

/* The cosine of one sense with each that is posted. */
static void measure_sense(adw_scratch *s, const signature *own) {
    memset(s->dots.at, 0, s->dots.count * sizeof *s->dots.at);
    for (size_t k = 0; k < MIN(own->terms.count, HEAD); k++) {
        term t = own->terms.at[k];
        for (uint32_t p = s->latest[t.key]; p; p = s->postings.at[p - 1].next) {
            const posting *other = &s->postings.at[p - 1];
            s->dots.at[other->sense] += t.weight * own->scale * other->weight;
        }
    }
}

/* Of equally near senses, the commoner wins. */
static void offer(word_match *best, word_match other) {
    if (other.nearness > best->nearness ||
        (other.nearness == best->nearness && other.sense < best->sense))
        *best = other;
}

static void align(alignment *out, adw_scratch *s, const phrase *x, const phrase *y) {
    const adw *a = s->adw;
    post_senses(s, x);
    for (uint32_t k = 0; k < y->count; k++) {
        for (uint32_t theirs = 0; theirs < a->words.at[y->words[k]].count; theirs++) {
            const signature *other = sense_of(a, y->words[k], theirs);
            measure_sense(s, other);
            const float *dot = s->dots.at;
            for (uint32_t i = 0; i < x->count; i++) {
                for (uint32_t own = 0; own < a->words.at[x->words[i]].count; own++, dot++) {
                    if (*dot == 0) continue;
                    float nearness = x->words[i] == y->words[k]               ? 2
                                     : sense_of(a, x->words[i], own) == other ? 1
                                                                              : *dot;
                    offer(&out->sides[0][i], (word_match){k, own, nearness});
                    offer(&out->sides[1][k], (word_match){i, theirs, nearness});
                }
            }
        }
    }
    for (size_t p = 0; p < s->postings.count; p++) s->latest[s->postings.at[p].node] = 0;
}

/* Returns the sum's length. */
static double add_senses(term_list *sum, adw_scratch *s, const phrase *p,
                         const word_match *chosen) {
    sum->count = 0;
    for (size_t i = 0; i < p->count; i++) {
        const term_list *terms = &sense_of(s->adw, p->words[i], chosen[i].sense)->terms;
        list_reserve(sum, sum->count + terms->count + 1);
        for (const term *t = terms->at; t < terms->at + terms->count; t++) {
            sum->at[sum->count].key = t->key;
            sum->count += s->weights[t->key] == 0;
            s->weights[t->key] += t->weight;
        }
    }
    double squares = 0;
    for (term *t = sum->at; t < sum->at + sum->count; t++) {
        t->weight = s->weights[t->key];
        s->weights[t->key] = 0;
        squares += t->weight * t->weight;
    }
    return sqrt(squares);
}

static void replace_with_ranks(term_list *sum) {
    list_sort(sum, heaviest_term_first);
    for (size_t i = 0; i < sum->count; i++) sum->at[i].weight = (float)i + 1;
}

float adw_compare(alignment *out, adw_scratch *s, const phrase *x, const phrase *y,
                  adw_measure measure) {
    *out = (alignment){0};
    if (!x->count || !y->count) return 0;
    align(out, s, x, y);
    term_list *a = &s->sums[0], *b = &s->sums[1];
    double most = add_senses(a, s, x, out->sides[0]) * add_senses(b, s, y, out->sides[1]), sum = 0;
    if (measure == BY_OVERLAP) {
        replace_with_ranks(a);
        replace_with_ranks(b);
        most = 0;
    }
    for (size_t i = 0; i < a->count; i++) s->weights[a->at[i].key] = a->at[i].weight;
    for (size_t i = 0, shared = 0; i < b->count; i++) {
        float own = s->weights[b->at[i].key], theirs = b->at[i].weight;
        if (measure == BY_COSINE) {
            sum += own * theirs;
        } else if (own > 0) {
            sum += 1 / (own + theirs);
            most += 0.5 / (double)++shared;
        }
    }
    for (size_t i = 0; i < a->count; i++) s->weights[a->at[i].key] = 0;
    return most > 0 ? (float)MIN(sum / most, 1) : 0;
}
