#pragma once

/* Compiles a function for each of some targets, and has the loader pick the best that runs. Clang
 * cannot call such a function from another file, and under ThreadSanitizer the loader crashes. */
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) &&                        \
    !defined(__SANITIZE_THREAD__)
#define CLONED_FOR(...) __attribute__((target_clones(__VA_ARGS__, "default")))
#else
#define CLONED_FOR(...)
#endif

/* Results do not depend on the width, as the compiler may not reorder or fuse float operations. */
#define VECTORISED CLONED_FOR("avx512f", "avx2")
