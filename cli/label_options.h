/* The options of `akin label`. */
#pragma once
#include <akin/grades.h>

typedef struct {
    const char *grades, *trust; /* Paths, or NULL. */
    akin_site_options site;     /* Its pairs are filled in later. */
    bool for_training;
} label_settings;
