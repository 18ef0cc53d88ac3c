/* Training data: bags of features, in groups that do the same thing. */
#pragma once
#include "compare/meaning/bag.h"

#include <akin/akin.h>

typedef struct {
    bag *bag;
    const akin_language *language; /* NULL for a description. */
} example;

typedef struct {
    uint32_t first, count; /* Of its source's examples. */
} example_group;

typedef LIST(example_group) group_list;

/* One input. A batch is drawn from one source, so that its groups are hard to tell apart. */
typedef struct {
    LIST(example) examples;
    group_list taught, held_out;
    double share; /* Of the batches. */
} source;

static inline double group_size_in(const source *s) {
    return (double)s->examples.count / (double)MAX(s->taught.count + s->held_out.count, 1);
}

typedef LIST(source) corpus;

/* Counts the programs that are too large, and adds a source unless the collection has too little to
 * teach. `problems` has an entry for each submission, in place of its own, or is NULL. A submission
 * with no problem and no description is taken apart into its functions. */
bool corpus_add(corpus *c, size_t *too_large, const akin_collection *collection,
                const char *const *problems, const akin_options *options);
void corpus_clear(corpus *c);
