#pragma once
#include <stddef.h>

/* Offers `value` to a list of the `count` greatest so far, which is in falling order. */
static inline void keep_greatest(float *list, size_t count, float value) {
    if (value <= list[count - 1]) return;
    size_t i = count - 1;
    for (; i && value > list[i - 1]; i--) list[i] = list[i - 1];
    list[i] = value;
}
