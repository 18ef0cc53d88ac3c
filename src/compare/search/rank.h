/* Ranks an index's entries in two passes. The first reads every entry's brief and the postings of
 * the query's words. The second scores the likeliest by their vectors, so it can miss an entry
 * whose rough cosine is far too low. */
#pragma once
#include "compare/search/derived.h"

#include <akin/index.h>

typedef struct {
    int64_t id;
    float score;
    float base, slope; /* The score is base + slope * cosine. */
} candidate;

typedef LIST(candidate) candidate_list;

typedef struct {
    question question;
    const akin_language *only, *preferred; /* Each may be NULL. */
    uint32_t flags;                        /* That an entry's brief must have. */
    size_t shortlist;                      /* How many the second pass takes. */
} criteria;

/* The shortlist, best first. The caller frees `.at`. */
candidate_list rank_entries(store *s, const criteria *c);
