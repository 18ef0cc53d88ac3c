/* Files of marks. The page decides which pair a mark belongs to: see web/src/attach.js. */
#pragma once
#include "report/page/document.h"

/* A new array of the marks that have any submission in common with these assignments. The others
 * hold the names of other people, and must stay out of the report. `marks` may be NULL. */
json_t *marks_about(const akin_marks *marks, const akin_assignment *assignments, size_t count);
