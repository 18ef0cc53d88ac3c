/* Measures of search: each query ranks its own candidates. Ties count against the method. */
#pragma once
#include <akin/akin.h>

/* All zeros is a query with no candidates. */
typedef struct {
    float score;                    /* Of the latest candidates, */
    uint32_t tied_true, tied_false; /* which are not yet ranked. */
    uint32_t ranked, hits;
    uint32_t first_hit; /* Its rank, from 1. */
    double gain;
} query;

/* Candidates must come best first. */
void query_add(query *q, float score, bool is_true);
/* Fills in the count, MRR, top-1 and NDCG@10 of the queries that have a true candidate. */
void queries_finish(query *queries, size_t count, akin_evaluation *out);
