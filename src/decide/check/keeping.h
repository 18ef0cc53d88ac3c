/* Chooses the submissions to keep, so that each of the rest is flagged with one of them. */
#pragma once
#include "base/list.h"

#include <akin/akin.h>

typedef struct {
    uint32_t kept, dropped; /* Submissions. */
    float score;
} dropping;

typedef LIST(dropping) dropping_list;

/* Ordered by the kept one, and then by the dropped one. */
dropping_list find_droppings(const akin_result *r);
