/* A sense's signature: where a random walk over WordNet that keeps returning to it spends its time.
 */
#pragma once
#include "compare/methods/simon/wordnet.h"
#include "learn/sparse.h"

/* One for each thread. */
typedef struct walker walker;

walker *walker_new(const wordnet *net);
void walker_free(walker *w);

/* Synsets with their probabilities, the likeliest first. The caller frees `at`. */
term_list walk_from(walker *w, uint32_t synset);
