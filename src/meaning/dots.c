#include "meaning/dots.h"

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
#include <string.h>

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

/* Here the row is made unsigned by adding 128, which the query's sum then takes back. */
__attribute__((target("avx512f,avx512bw,avx512vnni"))) static void
with_avx512(int32_t *out, const int8_t *query, const int8_t *const *rows, size_t count,
            size_t width) {
    const __m512i offset = _mm512_set1_epi8(-128);
    __m512i excesses = {0};
    for (size_t i = 0; i < width; i += sizeof(__m512i))
        excesses = _mm512_dpbusd_epi32(excesses, offset, _mm512_loadu_si512(query + i));
    int32_t excess = _mm512_reduce_add_epi32(excesses);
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
#endif

dot_kernel *dot_kernel_at(size_t index) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") && !index--)
        return with_avx512;
    if (__builtin_cpu_supports("avx2") && !index--) return with_avx2;
#endif
    return index ? NULL : portable;
}
