/* ESA's knowledge: for each family of languages, the trigram counts of some programs, which are its
 * concepts. docs/formats.md has the format of its file. */
#pragma once
#include "learn/sparse.h"

typedef struct knowledge knowledge;

/* From `options->knowledge`, which is such a file or source code; or the one that akin ships. */
akin_status knowledge_open(knowledge **out, const akin_options *options, akin_error *err);
void knowledge_free(knowledge *k);

/* Equal for equal concepts. */
uint64_t knowledge_fingerprint(const knowledge *k);

/* A row for each concept; the keys are those of the trigrams, not columns. A family that has none
 * gets a sample of all the others'. */
sparse_matrix knowledge_concepts(const knowledge *k, const char *family);
