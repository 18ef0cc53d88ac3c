#pragma once

/* Compiles a function for each width of vector, and has the loader pick the processor's widest.
 * Use it on integer code only, whose results do not depend on the width. */
#if defined(__x86_64__) && defined(__linux__)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif
