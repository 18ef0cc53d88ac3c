#pragma once
#include "represent/cohort/cohort.h"

/* Gives each program of a cohort its standing, its person and its set. */
void gather_sets(cohort *c);
