/* The words that name someone: a table of them, in lower case and without accents. */
#pragma once
#include "base/words.h"

#include <akin/collection.h>

/* A word that may name someone is often something else: it is short, or only the start or end of a
 * login, or it is in the code of most of the class. */
typedef enum { NAMES_NO_ONE, MAY_NAME, NAMES_SOMEONE } naming;

GHashTable *names_new(void);
/* Learns the words of the submissions' names and of their files' author lines. */
void names_learn(GHashTable *names, const akin_collection *collection);

/* Calls `visit` for each known word in a text, also where it is glued to other things, as in
 * "hw1doe", "JDoe" or a sentence of Chinese. `visit` may overwrite it. */
typedef void name_visitor(void *context, word_span name, naming how);
void each_name(GHashTable *names, word_span text, name_visitor *visit, void *context);
