#pragma once

/* Compiles a function for each width of vector, and has the loader pick the processor's widest.
 * Results do not depend on the width, as the compiler may not reorder or fuse float operations. */
#if defined(__x86_64__) && defined(__linux__)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif
