/* A text's words that carry meaning, in their base forms. */
#pragma once
#include "base/words.h"
#include "compare/methods/simon/wordnet.h"

enum { WORD_ROOM = 24 }; /* With the NUL. Anything longer is no word. */

/* Moves to the next word that is no stop word, number or language's name, and copies it in lower
 * case. False if there is none before `end`. */
bool next_content_word(char out[WORD_ROOM], word_span *word, const char *end);

/* At most `most` strings, which the array owns. */
GPtrArray *lemmas_of(const wordnet *w, const char *text, size_t length, size_t most);
