/* The order in which sources are compared: from the smallest to the largest. Unlike their names,
 * it survives a renaming of files, and unlike a hash it survives most edits. */
#pragma once
#include "represent/source/shelf.h"

typedef struct {
    LIST(uint32_t) sources; /* By turn. */
    task_starts tasks;      /* Of turns, with about `share` tokens each. */
    size_t share;
} turn_order;

/* False if the work has failed. Either way the caller clears it. */
bool turns_order(turn_order *out, const shelf *from);
void turns_clear(turn_order *t);
