/* The words that name someone: a set of them, in lower case and without accents. */
#pragma once
#include "base/words.h"

#include <akin/collection.h>

GHashTable *names_new(void);
/* Learns the words of the submissions' names and of their files' author lines. */
void names_learn(GHashTable *names, const akin_collection *collection);
bool names_have(GHashTable *names, word_span word);

/* What follows a label such as "Author:" in a line of a comment, or NULL. */
const char *after_author_label(const char *line, const char *end);

/* Calls `visit` for each token that may hold a name. `is_header` says that it is a comment, or a
 * docstring, that comes before the code. */
typedef void text_visitor(void *context, int kind, bool is_header, const char *start,
                          const char *end);
void each_text(const akin_file *file, text_visitor *visit, void *context);
