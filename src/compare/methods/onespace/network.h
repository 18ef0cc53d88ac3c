/* What OneSpace and its two baselines share: a model of word vectors and a Siamese network, and the
 * method that scores pairs by it. docs/published.md describes them. */
#pragma once
#include "compare/methods/onespace/manual.h"
#include "learn/siamese.h"
#include "learn/vectors.h"
#include "represent/cohort/method.h"

enum { METRIC_COUNT = 9 };

/* What word vectors are learned from. */
typedef struct {
    size_t count;
    char **texts; /* Of programs. */
    const akin_language **languages;
    manual manual;
    uint64_t seed;
} word_sources;

typedef void word_writer(GString *out, const akin_submission *s, const node *normal_form);

/* How one method differs from the others. */
typedef struct network_design {
    bool parses;           /* If not, the normal form may be NULL. */
    bool is_separate;      /* Its words always start with their language's name. */
    bool has_towers;       /* One for each language, where the others have one for all. */
    word_writer *write;    /* The words that it reads of a program. */
    word_writer *contexts; /* The sentences that their vectors learn from. */
    /* Optional: in place of CBOW on the sentences and the manual. */
    word_vectors (*learn_words)(const word_sources *from, const akin_options *options);
    /* Both or neither. The towers are then dense and take these numbers, and the words serve only
     * to rule pairs out. That gets the vectors of each side's distinct words. */
    void (*measure)(float metrics[METRIC_COUNT], const akin_submission *s, const node *normal_form);
    bool (*rules_out)(matrix a, matrix b);
} network_design;

typedef struct {
    const method *method;
    GStrv languages;  /* That it was trained on. */
    bool is_separate; /* Each has its own words, as in "java:print". */
    word_vectors vectors;
    siamese network;
    float cut;       /* The log odds that gave the best F1 on unseen problems. */
    void *explainer; /* While it scores: the default model, which finds what a pair shares. */
} network_model;

/* Without weights yet. */
siamese network_shape(const network_model *m);
/* With no path, the one that akin ships. */
akin_status network_model_read(network_model *out, const method *m, const char *path,
                               akin_error *err);
akin_status network_model_write(const network_model *m, const char *path, akin_error *err);
void network_model_clear(network_model *m);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(network_model, network_model_clear)

/* The name of the method whose network these bytes are, or NULL. The caller frees it. */
char *owner_of_network(GBytes *bytes);
/* From a model of onespace's or a word2vec file. With no path, from the model that akin ships. */
akin_status read_vectors(word_vectors *out, bool *is_separate, const char *path, akin_error *err);
/* Leaves them as a model's file holds them: of length 1, and to 8 bits. */
void round_vectors(word_vectors *v);

/* A program as a model sees it. */
typedef struct {
    const akin_language *language;
    float metrics[METRIC_COUNT];
    uint32_t length; /* Never 0. */
    uint32_t rows[]; /* Of its words. */
} reading;

/* False if it has words for each language apart, and none for this one. */
bool knows_language(const network_model *m, const akin_language *lang);
/* NULL if the model knows nothing of the program. g_free releases the result. */
reading *read_for_network(const network_model *m, const akin_submission *s,
                          const node *normal_form);

typedef struct {
    matrix inputs, metrics;
    siamese_item *items;
    uint32_t *numbers;
} itemised;

/* Borrows the readings, whose languages must have towers. */
itemised itemise(const network_model *m, const reading *const *readings, size_t count);
void itemised_clear(itemised *all);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(itemised, itemised_clear)

/* The parts of such a method. Its context starts with the model. */
akin_status network_open(void **context, const akin_options *options, akin_error *err);
/* What is left to open once the model is read. On an error, it closes that and sets it to NULL. */
akin_status network_finish_opening(void **context, akin_status status, akin_error *err);
void network_close(void *context);
void *network_represent(const void *context, const program *p, const node *normal_form);
akin_status network_prepare(void *context, const cohort *c, const akin_options *options,
                            akin_error *err);
set_pair_list network_score(const void *context, cohort *c, const set_pair_list *wanted,
                            const akin_options *options);
akin_evidence *network_explain(const void *context, const program *a, const program *b);
extern const struct mapping network_mapping;
extern const char *const network_variants[];

matrix network_place_word(const void *context, const akin_language *of, const char *word);

#define NETWORK_RULES                                                                              \
    {                                                                                              \
        network_represent, .least_tokens = 1, .across_families = true, .equals = EQUAL_IN_TEXT,    \
                           .drops_tokens = true, .unrepresented = AKIN_UNKNOWN_TO_MODEL            \
    }

#define NETWORK_METHOD(name, summary, its_design)                                                  \
    {                                                                                              \
        .about = {name, summary, AKIN_DOES_IT_DO_THE_SAME, network_variants,                       \
                  .is_published = true},                                                           \
        .threshold = 0.5, .rules = NETWORK_RULES, .open = network_open, .close = network_close,    \
        .prepare = network_prepare, .score = network_score, .explain = network_explain,            \
        .design = (its_design), .mapping = &network_mapping                                        \
    }

static inline const reading *reading_of_set(const cohort *c, size_t set) {
    return c->representations[c->sets[set].members[0]];
}

/* An error if there are more sets than `most`. */
akin_status limit_programs(const cohort *c, size_t most, akin_error *err);
