/* Dot products of bytes. They are whole numbers, so every kernel gives the same. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* `width` is a multiple of this, and no byte is -128. */
enum { DOT_STRIDE = 64 };

typedef void dot_kernel(int32_t *out, const int8_t *query, const int8_t *const *rows, size_t count,
                        size_t width);

/* The kernels that this processor can run, fastest first; NULL past the last. */
dot_kernel *dot_kernel_at(size_t index);

/* So many rows of that width stay in the nearest cache while queries pass over them. */
enum { TILE = 32, TABLE_WIDTH = 1024 };

/* Each query with each of at most TILE rows. The rest of a line of `out` means nothing. */
void dot_table(int32_t (*out)[TILE], const int8_t *const *queries, size_t query_count,
               const int8_t *const *rows, size_t count);
