/* How to cut work into tasks. */
#pragma once
#include "base/order.h"

#include <math.h>

/* What one task gets of `total`. The tasks' size and their number both grow with its root, so
 * neither the memory of one nor the count of files runs away. */
static inline size_t task_share(size_t total, double factor) {
    return (size_t)(factor * sqrt((double)total)) + 1;
}

/* The task that has an item, if task t starts at `starts[t]`. */
static inline size_t task_with(const uint32_t *starts, size_t count, uint32_t index) {
    return FIRST_WHERE(task, 1, count, starts[task] > index) - 1;
}
