/* The parts that both views for people have: how the check went, and what it could not judge. */
#pragma once
#include "report/report.h"

/* One line, such as "14 submissions, 13 judged: 4 pairs flagged, in 2 groups." */
void write_headline(report *r);
/* The submissions that are too short or not compared, and the skipped files. */
void write_omissions(report *r);
