/* The parts that both views for people have: how the check went, and what it could not judge. */
#pragma once
#include "report/report.h"

/* Calls `write_one` for the result and, under headings, for the second answer if there is one. */
void write_answers(report *r, void (*write_one)(report *));
/* Such as "14 submissions, 13 judged: 4 pairs flagged, in 2 groups.", and then the warning. */
void write_headline(report *r);
/* A line if some submissions are nearly all common code. */
void write_warning(report *r);
/* What a brief report leaves out: its last pairs, and equals that it shows by their first. */
void write_unlisted(report *r);
/* The submissions that are too short or not compared, and the skipped files. */
void write_omissions(report *r);
/* How the inputs were understood. */
void write_readings(report *r);
