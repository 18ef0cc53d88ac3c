/* A way to answer one of the two questions. It scores sets of programs; reading, threads, groups,
 * evidence and reports are the same for all. */
#pragma once
#include "base/order.h"
#include "represent/cohort/cohort.h"

typedef struct {
    uint32_t a, b; /* Sets, with a < b. */
    float score;   /* From 0 to just under 1. */
} set_pair;

typedef LIST(set_pair) set_pair_list;

/* By a, then b; for qsort. */
static inline int set_pair_order(const void *a, const void *b) {
    const set_pair *x = a, *y = b;
    return ORDER(x->a, y->a) ?: ORDER(x->b, y->b);
}

/* By falling score, then the same. */
static inline int set_pair_best_first(const void *a, const void *b) {
    const set_pair *x = a, *y = b;
    return ORDER(y->score, x->score) ?: set_pair_order(a, b);
}

/* Every pair of `count` sets, ordered by a, then b, with no scores yet. */
set_pair_list set_pairs_all(size_t count);

/* Puts each pair's sides in order, sorts the list, and drops repeats and pairs of one set. */
void set_pairs_tidy(set_pair_list *pairs);

/* A list for each of `count` sets, with the pairs whose `a` it is. */
set_pair_list *set_pairs_split(const set_pair_list *pairs, size_t count);
/* One list of `count`, in their order. It frees them and their array. */
set_pair_list set_pairs_join(set_pair_list *lists, size_t count);

/* `context` is what `open` made, such as a model, or NULL. */
typedef struct {
    akin_method about;
    double threshold; /* Its verdict: the least score that it flags. */
    cohort_rules rules;
    /* Both or neither. */
    akin_status (*open)(void **context, const akin_options *options, akin_error *err);
    void (*close)(void *context);
    /* Optional: once the programs are read, and before they are scored. */
    akin_status (*prepare)(void *context, const cohort *c, const akin_options *options,
                           akin_error *err);
    bool explains_empty_cohort; /* `prepare` says why there is nothing to compare. */
    /* Scores `wanted` and the pairs that are worth it, and returns them ordered by a, then b. */
    set_pair_list (*score)(const void *context, cohort *c, const set_pair_list *wanted,
                           const akin_options *options);
    /* Optional: its verdict on two different sets, in place of `threshold`. */
    bool (*flags)(const void *context, const cohort *c, set_pair pair);
    const struct detector
        *detector; /* NULL unless it is one: see compare/methods/common/detector.h. */
    /* Optional: what two submissions share, in place of their matching passages. NULL declines. */
    akin_evidence *(*explain)(const void *context, const program *a, const program *b);
    const struct network_design *design; /* NULL unless it has one: see onespace/network.h. */
    const struct mapping *mapping;       /* Optional: see represent/cohort/mapping.h. */
} method;

extern const method copied_method, translated_method, same_method, functions_method;
