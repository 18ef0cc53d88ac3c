/* Turns facts into the log of the odds that each pair is copied. Above 0, it is flagged. */
#pragma once
#include "compare/copied/signals.h"

typedef struct {
    float bias, slope;        /* Of the log of the route's blend of signals. */
    float level, size, crowd; /* What each of these facts takes off. */
} route_weights;

/* Nothing but floats, so that bench/fit.py can treat it as a vector. */
typedef struct {
    float shares[SIGNAL_COUNT]; /* Each signal's part in its route's blend. */
    route_weights routes[ROUTE_COUNT];
    float doubt;   /* Taken off where the class is too small to show what is usual. */
    float brevity; /* Taken off there too, for short programs. */
    float chain;   /* How far a pair rises towards the weakest link of a chain between its sides. */
    float lone;    /* Added for a pair that stands alone, in a class that is full of such pairs. */
    float ring;    /* Added if a strong chain joins the sides, in a class full of rings. */
} verdict_weights;

extern const verdict_weights fitted_weights;

/* A pair, judged by itself. Its score is its log odds. */
typedef struct {
    set_pair pair;
    float support, verbatim; /* As in its facts. */
} lead;

lead judge_alone(uint32_t a, uint32_t b, const pair_facts *f, const verdict_weights *w);

/* Whether the pair of a lead may vouch for others. */
bool is_link(const cohort *c, set_pair pair);

/* What all the links say of the class. */
typedef struct climate climate;

/* Uses up the order and the sides of `links`. It borrows the other two. */
climate *climate_new(set_pair_list *links, const cohort *c, const verdict_weights *w);
void climate_free(climate *class);

/* The final log odds. */
float judge_in_class(const lead *l, const climate *class);
