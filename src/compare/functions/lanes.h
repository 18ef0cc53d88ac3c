/* Compares eight signatures with eight others at once. */
#pragma once
#include "compare/functions/signature.h"

enum { LANES = 8 };

typedef struct {
    uint64_t words[SIGNATURE_WORDS][LANES];
    uint64_t bounds[LANES], kinds[LANES];
} signature_lanes;

/* Fills in how many bits differ between lane i of `a` and lane j of `b`, at i * LANES + j. Returns
 * a bit at each such place where the kinds differ and that is within the bound of either. */
typedef uint64_t lanes_kernel(uint64_t *distances, const signature_lanes *a,
                              const signature_lanes *b);

/* The kernels that this processor can run, fastest first; NULL past the last. */
lanes_kernel *lanes_kernel_at(size_t index);
