/* Word vectors for several languages. */
#pragma once
#include "compare/methods/onespace/network.h"

/* Each once, the commonest first. */
GPtrArray *languages_by_count(const akin_language *const *languages, size_t count);

/* From the programs and pages of one language, or of all for NULL. */
word_vectors learn_space(const word_sources *from, const akin_language *only,
                         const akin_options *options);

/* A space for each language, in one table: its words start with the language's name and a colon.
 * If it `rotates`, each is turned to fit the first on the words that they share. */
word_vectors learn_spaces(const word_sources *from, bool rotates, const akin_options *options);
