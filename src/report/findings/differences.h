#pragma once
#include "report/report.h"

/* Sets two regions side by side. If `marked`, the tokens that differ stand out, and a sign stands
 * before their rows. Comments and layout never differ. */
void write_differences(report *r, const akin_region *a, const akin_region *b, bool marked);

#define DIFFERENCES_LEGEND                                                                         \
    "A row differs in names (~) or in more (!), or has code on one side only (< >).\n"
