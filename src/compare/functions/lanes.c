#include "compare/functions/lanes.h"

#include "base/vector.h"

VECTORISED static uint64_t portable(uint64_t *distances, const signature_lanes *a,
                                    const signature_lanes *b) {
    uint64_t near = 0;
    for (size_t i = 0; i < LANES; i++) {
        for (size_t j = 0; j < LANES; j++) {
            uint64_t distance = 0;
            for (size_t w = 0; w < SIGNATURE_WORDS; w++)
                distance += __builtin_popcountll(a->words[w][i] ^ b->words[w][j]);
            distances[i * LANES + j] = distance;
            if (distance <= MAX(a->bounds[i], b->bounds[j]) && a->kinds[i] != b->kinds[j])
                near |= UINT64_C(1) << (i * LANES + j);
        }
    }
    return near;
}

#ifdef __x86_64__
#include <immintrin.h>

#define EACH(value) _mm512_set1_epi64((long long)(value))

__attribute__((target("avx512f,avx512vpopcntdq"))) static uint64_t
with_avx512(uint64_t *distances, const signature_lanes *a, const signature_lanes *b) {
    __m512i words[SIGNATURE_WORDS];
    for (size_t w = 0; w < SIGNATURE_WORDS; w++) words[w] = _mm512_loadu_si512(b->words[w]);
    __m512i bounds = _mm512_loadu_si512(b->bounds), kinds = _mm512_loadu_si512(b->kinds);
    uint64_t near = 0;
    for (size_t i = 0; i < LANES; i++) {
        __m512i sums = _mm512_setzero_si512();
        for (size_t w = 0; w < SIGNATURE_WORDS; w++)
            sums += _mm512_popcnt_epi64(words[w] ^ EACH(a->words[w][i]));
        _mm512_storeu_si512(distances + i * LANES, sums);
        __mmask8 differ = _mm512_cmpneq_epu64_mask(kinds, EACH(a->kinds[i]));
        __m512i bound = _mm512_max_epu64(bounds, EACH(a->bounds[i]));
        near |= (uint64_t)_mm512_mask_cmple_epu64_mask(differ, sums, bound) << i * LANES;
    }
    return near;
}
#endif

lanes_kernel *lanes_kernel_at(size_t index) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vpopcntdq") && !index--) return with_avx512;
#endif
    return index ? NULL : portable;
}
