/* Learns which words are related in writing about software. Needs blas_load. */
#pragma once
#include "compare/methods/simon/lexicon.h"

/* Fills in `related` in the rows of `l`. Each document is an array of words. */
void relate_words(lexicon_row *rows, const lexicon *l, const GPtrArray *documents,
                  const wordnet *net);
