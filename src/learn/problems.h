/* A problem is a group of examples that belong together. */
#pragma once
#include <akin/labels.h>

enum { LEAST_GROUPS_TO_TEACH = 4 };

/* Names each submission's problem after one of those that true labels join it to. */
akin_status find_problems(const char **out, const akin_submission *submissions, size_t count,
                          const akin_labels *labels, akin_error *err);
