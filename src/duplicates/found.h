/* What a search for functions or fragments hands over, to be joined into one result. */
#pragma once
#include "duplicates/source.h"

typedef struct {
    stretch where;
    akin_clone_kind kind; /* How it differs from the first of its class. */
    float score;
} found_copy;

/* By place; for qsort. */
static inline int found_copy_order(const void *a, const void *b) {
    return stretch_order(((const found_copy *)a)->where, ((const found_copy *)b)->where);
}

/* Its copies are `count` items of `copies` from `first`. They do not overlap. */
typedef struct {
    uint32_t first, count;
} found_class;

typedef struct {
    stretch where;
    const char *name; /* In `texts`. */
} named_function;

/* Code that has a copy, and the rule that keeps it from being a finding. */
typedef struct {
    stretch where;
    akin_quiet_rule rule;
} found_quiet;

typedef struct {
    LIST(found_copy) copies;
    LIST(found_class) classes;
    LIST(named_function) functions; /* Every function, by source and place. None overlap. */
    LIST(found_quiet) quiet;
    LIST(akin_notice) notices;
    GStringChunk *texts; /* Holds names and reasons. The result keeps it. */
    uint64_t model;      /* As in akin_duplicates. */
} findings;
