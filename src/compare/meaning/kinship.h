#pragma once
#include "compare/meaning/space.h"

/* The cosine that the points owe to being files of one project, roughly; most often 0. */
float kinship_in(const space *points, const akin_options *options);
