/* WordNet, read from its database files (wndb(5)): base forms, senses, and a graph of senses. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

enum { NOUN, VERB, ADJECTIVE, ADVERB, PART_COUNT };

typedef struct {
    const char *spelling;
    const uint32_t *senses[PART_COUNT]; /* Synsets, the commonest first. */
    uint32_t sense_counts[PART_COUNT];
    uint32_t familiarity[PART_COUNT];  /* Grows with how often it is used as that part of speech. */
    const char *irregular[PART_COUNT]; /* The base form, if this is an irregular form. */
    _Atomic uint32_t gloss_uses;       /* How often WordNet's own definitions use it. */
} lemma;

typedef struct {
    uint32_t synset_count;
    uint32_t *starts, *links; /* Each synset's neighbours. Links go both ways. */
    size_t gloss_words;       /* The sum of `gloss_uses`. */
    GHashTable *lemmas;
    GPtrArray *owned;
} wordnet;

/* From the folder $WNSEARCHDIR, or else the system's. */
akin_status wordnet_open(wordnet *out, const akin_options *options, akin_error *err);
void wordnet_close(wordnet *w);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(wordnet, wordnet_close)

/* The likeliest base form of a word in lower case; NULL if WordNet has none. */
const lemma *base_form(const wordnet *w, const char *word);

static inline const lemma *find_lemma(const wordnet *w, const char *spelling) {
    return g_hash_table_lookup(w->lemmas, spelling);
}

static inline int commonest_part(const lemma *l) {
    int commonest = NOUN;
    for (int part = 0; part < PART_COUNT; part++)
        if (l->familiarity[part] > l->familiarity[commonest]) commonest = part;
    return commonest;
}
