#pragma once
#include <akin/work.h>

typedef struct {
    size_t memory;         /* 0 if not given. */
    const char *folder;    /* Or NULL. */
    const akin_team *team; /* The same. */
} work_settings;
