/* Whom to trust, and how well they agree. */
#pragma once
#include "tools/label/grades.h"

bool is_trusted(const rater *r);

/* What the trusted raters make of a pair. Trust questions count for nothing. */
typedef struct {
    size_t raters;
    double mean;
    known_answer label; /* NOT_KNOWN unless two thirds of them are on one side. */
} consensus;

consensus consensus_on(const graded_pair *pair);

/* `grades` has a row for each pair and a column for each rater. NAN if the rows' sums are equal. */
double cronbach_alpha(const uint8_t *grades, size_t pairs, size_t raters);

/* Among the pairs that have exactly so many trusted raters. */
typedef struct {
    size_t raters, pairs;
    double alpha;
} agreement;

/* One for each number of raters, from two up, that occurs. */
GArray *agreements_of(const akin_grades *g);
