#pragma once
#include <stddef.h>
#include <stdint.h>

/* A stable sort by the top `bits` bits, from 1 to 64. `spare` has room for `count` too. */
void sort_by_top_bits(uint64_t *numbers, uint64_t *spare, size_t count, unsigned bits);
