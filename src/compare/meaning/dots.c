#include "compare/meaning/dots.h"

#include <string.h>

static void portable(int32_t *out, const int8_t *query, const int8_t *const *rows, size_t count,
                     size_t width) {
    for (size_t r = 0; r < count; r++) {
        int32_t sum = 0;
        for (size_t i = 0; i < width; i++) sum += query[i] * rows[r][i];
        out[r] = sum;
    }
}

#ifdef __x86_64__
#include <immintrin.h>

/* Rows go four at a time. At the end of the list, the last one stands in for those missing. */
enum { ABREAST = 4 };

static inline const int8_t *row_or_last(const int8_t *const *rows, size_t r, size_t count) {
    return rows[r < count ? r : count - 1];
}

__attribute__((target("avx2"))) static inline void
store_sums(int32_t *out, size_t room, const __m256i sums[ABREAST], int32_t excess) {
    __m256i lanes =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    four = _mm_sub_epi32(four, _mm_set1_epi32(excess));
    if (room >= ABREAST) {
        _mm_storeu_si128((__m128i *)out, four);
    } else {
        memcpy(out, &four, room * sizeof *out);
    }
}

/* The instruction wants one side unsigned, so the row takes over the query's signs. */
__attribute__((target("avx2"))) static void with_avx2(int32_t *out, const int8_t *query,
                                                      const int8_t *const *rows, size_t count,
                                                      size_t width) {
    for (size_t r = 0; r < count; r += ABREAST) {
        __m256i sums[ABREAST] = {{0}};
        for (size_t i = 0; i < width; i += sizeof(__m256i)) {
            __m256i q = _mm256_loadu_si256((const __m256i *)(query + i));
            for (size_t k = 0; k < ABREAST; k++) {
                __m256i row =
                    _mm256_loadu_si256((const __m256i *)(row_or_last(rows, r + k, count) + i));
                __m256i pairs = _mm256_maddubs_epi16(_mm256_abs_epi8(q), _mm256_sign_epi8(row, q));
                sums[k] = _mm256_add_epi32(sums[k], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
        }
        store_sums(out + r, count - r, sums, 0);
    }
}

#define WITH_VNNI __attribute__((target("avx512f,avx512bw,avx512vnni")))

/* Here the row is made unsigned by adding 128, which adds this much to each product. */
WITH_VNNI static inline int32_t excess_of(const int8_t *query, size_t width) {
    __m512i sums = {0};
    for (size_t i = 0; i < width; i += sizeof sums)
        sums = _mm512_dpbusd_epi32(sums, _mm512_set1_epi8(-128), _mm512_loadu_si512(query + i));
    return _mm512_reduce_add_epi32(sums);
}

WITH_VNNI static void with_avx512(int32_t *out, const int8_t *query, const int8_t *const *rows,
                                  size_t count, size_t width) {
    const __m512i offset = _mm512_set1_epi8(-128);
    int32_t excess = excess_of(query, width);
    for (size_t r = 0; r < count; r += ABREAST) {
        __m512i sums[ABREAST] = {{0}};
        for (size_t i = 0; i < width; i += sizeof(__m512i)) {
            __m512i q = _mm512_loadu_si512(query + i);
            for (size_t k = 0; k < ABREAST; k++) {
                __m512i row = _mm512_loadu_si512(row_or_last(rows, r + k, count) + i);
                sums[k] = _mm512_dpbusd_epi32(sums[k], _mm512_xor_si512(row, offset), q);
            }
        }
        __m256i halves[ABREAST];
        for (size_t k = 0; k < ABREAST; k++)
            halves[k] = _mm256_add_epi32(_mm512_castsi512_si256(sums[k]),
                                         _mm512_extracti64x4_epi64(sums[k], 1));
        store_sums(out + r, count - r, halves, excess);
    }
}

/* The sum of each of four vectors. */
WITH_VNNI static inline __m128i totals_of(const __m512i sums[ABREAST]) {
    __m512i low = _mm512_add_epi32(_mm512_unpacklo_epi32(sums[0], sums[1]),
                                   _mm512_unpackhi_epi32(sums[0], sums[1]));
    __m512i high = _mm512_add_epi32(_mm512_unpacklo_epi32(sums[2], sums[3]),
                                    _mm512_unpackhi_epi32(sums[2], sums[3]));
    __m512i all =
        _mm512_add_epi32(_mm512_unpacklo_epi64(low, high), _mm512_unpackhi_epi64(low, high));
    __m256i half = _mm256_add_epi32(_mm512_castsi512_si256(all), _mm512_extracti64x4_epi64(all, 1));
    return _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
}

enum { STEPS = TABLE_WIDTH / sizeof(__m512i) };

/* Four queries with four rows, so that each load serves four products. With the intrinsic in place
 * of the instruction, GCC moves the sums about and takes twice as long. */
WITH_VNNI static inline void multiply_square(__m128i out[ABREAST], const int8_t *const *queries,
                                             const __m512i *rows) {
    __m512i sums[ABREAST][ABREAST] = {{{0}}};
#pragma GCC unroll 1
    for (size_t i = 0; i < STEPS; i++) {
#pragma GCC unroll 4
        for (size_t q = 0; q < ABREAST; q++) {
            __m512i query = _mm512_loadu_si512(queries[q] + i * sizeof query);
#pragma GCC unroll 4
            for (size_t r = 0; r < ABREAST; r++) {
                __m512i sum = sums[q][r];
                __asm__("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(rows[r * STEPS + i]), "v"(query));
                sums[q][r] = sum;
            }
        }
    }
#pragma GCC unroll 4
    for (size_t q = 0; q < ABREAST; q++) out[q] = totals_of(sums[q]);
}

WITH_VNNI static void table_with_avx512(int32_t (*out)[TILE], const int8_t *const *queries,
                                        size_t query_count, const int8_t *const *rows,
                                        size_t count) {
    __m512i raised[TILE * STEPS];
    for (size_t r = 0; r < (count + ABREAST - 1) / ABREAST * ABREAST; r++)
        for (size_t i = 0; i < STEPS; i++)
            raised[r * STEPS + i] = _mm512_xor_si512(
                _mm512_loadu_si512(row_or_last(rows, r, count) + i * sizeof *raised),
                _mm512_set1_epi8(-128));
    for (size_t first = 0; first < query_count; first += ABREAST) {
        const int8_t *four[ABREAST];
        __m128i excesses[ABREAST], dots[ABREAST];
        for (size_t q = 0; q < ABREAST; q++) {
            four[q] = row_or_last(queries, first + q, query_count);
            excesses[q] = _mm_set1_epi32(excess_of(four[q], TABLE_WIDTH));
        }
        for (size_t r = 0; r < count; r += ABREAST) {
            multiply_square(dots, four, raised + r * STEPS);
            for (size_t q = 0; q < ABREAST && first + q < query_count; q++)
                _mm_storeu_si128((__m128i *)&out[first + q][r],
                                 _mm_sub_epi32(dots[q], excesses[q]));
        }
    }
}
#endif

dot_kernel *dot_kernel_at(size_t index) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") && !index--)
        return with_avx512;
    if (__builtin_cpu_supports("avx2") && !index--) return with_avx2;
#endif
    return index ? NULL : portable;
}

void dot_table(int32_t (*out)[TILE], const int8_t *const *queries, size_t query_count,
               const int8_t *const *rows, size_t count) {
    if (count < TILE) memset(out, 0, query_count * sizeof *out);
    dot_kernel *kernel = dot_kernel_at(0);
#ifdef __x86_64__
    if (kernel == with_avx512) {
        table_with_avx512(out, queries, query_count, rows, count);
        return;
    }
#endif
    for (size_t q = 0; q < query_count; q++) kernel(out[q], queries[q], rows, count, TABLE_WIDTH);
}
