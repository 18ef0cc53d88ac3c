#pragma once
#include "represent/cohort/method.h"

/* Turns pairs of sets into pairs of their parties, each with its greatest score, so that a
 * student's attempts do not pass for a ring. */
void merge_attempts(set_pair_list *pairs, const cohort *c);
