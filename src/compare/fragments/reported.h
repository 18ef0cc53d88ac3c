/* Which code lies in the functions that are reported as copies of each other. */
#pragma once
#include "compare/fragments/found.h"

typedef struct {
    stretch where;
    uint32_t class; /* From 1. */
} reported_function;

typedef struct {
    LIST(reported_function) functions; /* The outermost, in order. */
    uint32_t *first;                   /* For each source, and one more. */
} reported_code;

reported_code reported_in(const findings *found, size_t sources);
void reported_clear(reported_code *r);

/* The class of the function that holds a token, or 0. */
static inline uint32_t reported_class(const reported_code *r, uint32_t in, uint32_t index) {
    const reported_function *all = r->functions.at;
    size_t end = r->first[in + 1];
    size_t f = FIRST_WHERE(i, r->first[in], end, all[i].where.end > index);
    return f < end && all[f].where.first <= index ? all[f].class : 0;
}
