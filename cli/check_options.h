/* The options of the verbs that ask whether code was copied. */
#pragma once
#include <stdbool.h>

typedef struct {
    bool assignments; /* Each PATH is checked on its own. */
    bool anonymise;
    const char *key; /* A path, or NULL. */
} teacher_settings;
