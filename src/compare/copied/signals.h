/* What the verdict knows of each candidate pair. No fitted weight has a part in it. */
#pragma once
#include "compare/copied/profiles.h"

#include "represent/cohort/method.h"
#include <math.h>

/* The ways in which a pair can show itself to be copied. Any one is enough. */
typedef enum {
    ROUTE_LOGIC,   /* The same normal form, whatever the text. */
    ROUTE_WORDING, /* The same code in much the same words. */
    ROUTE_HABITS,  /* The same names, comments, layout and preamble. */
    ROUTE_PART,    /* Long passages, however much else there is. */
    ROUTE_BULK,    /* Nearly all of the code, even if a large ring has made it less than rare. */
    ROUTE_COUNT
} route;

typedef enum {
    LOGIC_COVER,
    LOGIC_AMOUNT,
    LOGIC_FLOW,
    WORDING_FLOW,
    WORDING_PHRASES,
    WORDING_WORDS,
    WORDING_TEXT,
    HABITS_STEPS,
    HABITS_TEXT,
    HABITS_NAMES,
    HABITS_COMMENTS,
    HABITS_LAYOUT,
    HABITS_PREAMBLE,
    PART_AMOUNT,
    BULK_FLOW,
    BULK_PHRASES,
    BULK_TEXT,
    SIGNAL_COUNT
} signal_name;

route route_of(signal_name signal);

typedef struct {
    float signals[SIGNAL_COUNT]; /* From 0 to 1. */
    float likeness;              /* Of the code alone, from 0 to 1. */
    float verbatim; /* The share of the longer side's text that the other has word for word. */
    float support;  /* 0 if the two share nothing, and soon 1 if they do. */
    float trust;    /* See trust_in. */
    float brevity;  /* Near 1 for a beginner's few lines, and soon 0 above that. */
    /* Each of the rest is 0 for a pair of a middling class. */
    float level; /* How alike the two sides are to programs that they surely did not copy. */
    float size;  /* Of the smaller side. */
    float crowd; /* The number of programs in the language. */
} pair_facts;

/* A pair's `crowd` among so many programs. */
static inline float crowd_of(float population) { return logf(population / 100); }

/* The verdict is fitted on classes of which nearly all are under 3,300. A larger collection is
 * mostly of programs that have nothing to do with a given pair. This is 0 up to there, and 1 from
 * three times that size. */
static inline float vastness_of(float crowd) { return CLAMP((crowd - 3.5F) / 1.1F, 0, 1); }

/* All but their level. */
pair_facts facts_of(const cohort *c, set_pair pair, const profile *a, const profile *b);

/* From 0 to 1: how well so many programs show what is usual. */
float trust_in(const cohort *c, set_pair pair);
