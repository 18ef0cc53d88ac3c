/* What a search for functions or fragments hands over, to be joined into one result. */
#pragma once
#include "base/order.h"
#include "represent/source/shelf.h"

typedef struct {
    stretch where;
    akin_clone_kind kind; /* How it differs from the first of its class. */
    float score;
    uint32_t is_first; /* Of its class. */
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
    uint32_t name_start, name_end; /* Bytes. */
} named_function;

typedef LIST(named_function) function_names;

/* Code that has a copy, and the rule that keeps it from being a finding. */
typedef struct {
    stretch where;
    akin_quiet_rule rule;
} found_quiet;

typedef LIST(found_quiet) quiet_list;
typedef LIST(found_copy) copy_list;

typedef struct {
    copy_list copies;
    LIST(found_class) classes;
    function_names functions; /* Every function, by source and place. None overlap. */
    quiet_list quiet;
    LIST(akin_notice) notices;
    uint64_t model; /* As in akin_duplicates. */
} findings;

/* Makes classes of the copies from `first` on. */
static inline void add_classes(findings *found, size_t first) {
    for (size_t i = first; i < found->copies.count; i++) {
        if (found->copies.at[i].is_first) *list_push(&found->classes) = (found_class){i, 0};
        found->classes.at[found->classes.count - 1].count++;
    }
}
