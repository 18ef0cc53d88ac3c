/* Submissions that do the same thing solve one problem. */
#pragma once
#include <akin/labels.h>

/* Names each submission's problem after one of those that true labels join it to. */
akin_status find_problems(const char **out, const akin_submission *submissions, size_t count,
                          const akin_labels *labels, akin_error *err);
