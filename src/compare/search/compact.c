#include "compare/search/compact.h"

#include "base/vector.h"
#include "compare/meaning/embed.h"

#include <math.h>
#include <string.h>

#define DEVIATION (1.F / 32)       /* Of the numbers of a spread vector. */
#define STEP (0.3352F * DEVIATION) /* The best for 16 even levels of a normal distribution. */
#define LARGE (0.612F * DEVIATION) /* The best cut for three levels. */
#define MEAN_SIZE (0.798F * DEVIATION)
#define PROBE_SCALE 16384.F

_Static_assert(VECTOR_WIDTH == 32 * 32, "see DEVIATION");

/* One round of the Walsh-Hadamard transform. */
VECTORISED static void butterflies(float *restrict out, const float *restrict in) {
    for (size_t i = 0; i < VECTOR_WIDTH / 2; i++) {
        out[2 * i] = in[i] + in[i + VECTOR_WIDTH / 2];
        out[2 * i + 1] = in[i] - in[i + VECTOR_WIDTH / 2];
    }
}

void spread(float vector[VECTOR_WIDTH]) {
    for (uint32_t i = 0; i < VECTOR_WIDTH; i++)
        vector[i] *= 1 - (float)((i * i * i + i) * 0x9e3779b1U >> 30 & 2);
    float other[VECTOR_WIDTH];
    for (size_t done = 1; done < VECTOR_WIDTH; done *= 4) {
        butterflies(other, vector);
        butterflies(vector, other);
    }
    make_unit(vector, VECTOR_WIDTH);
}

void take_signs(uint64_t out[SIGN_WORDS], const float vector[VECTOR_WIDTH]) {
    for (size_t word = 0; word < SIGN_WORDS; word++) {
        uint64_t bits = 0;
        for (size_t i = 0; i < 64; i++) bits |= (uint64_t)(vector[64 * word + i] > 0) << i;
        out[word] = bits;
    }
}

static inline int level_of(float number) {
    int level = (int)(number * (1 / STEP) + 8);
    return CLAMP(level, 0, 15);
}

VECTORISED void take_nibbles(uint8_t out[NIBBLE_BYTES], const float vector[VECTOR_WIDTH]) {
    for (size_t i = 0; i < NIBBLE_BYTES; i++)
        out[i] = (uint8_t)(level_of(vector[i]) | level_of(vector[i + NIBBLE_BYTES]) << 4);
}

void probe_init(probe *p, const float vector[VECTOR_WIDTH]) {
    *p = (probe){0};
    take_signs(p->signs, vector);
    float size = 0;
    for (size_t i = 0; i < VECTOR_WIDTH; i++) {
        p->numbers[i] = (int16_t)lrintf(vector[i] * PROBE_SCALE);
        if (fabsf(vector[i]) < LARGE) continue;
        p->large[i / 64] |= (uint64_t)1 << i % 64;
        p->large_count++;
        size += fabsf(vector[i]);
    }
    p->sign_scale = size > 0 ? DEVIATION * DEVIATION / (MEAN_SIZE * size) : 0;
}

CLONED_FOR("popcnt") float rough_cosine(const probe *p, const uint64_t signs[SIGN_WORDS]) {
    int unlike = 0;
    for (size_t i = 0; i < SIGN_WORDS; i++)
        unlike += __builtin_popcountll((signs[i] ^ p->signs[i]) & p->large[i]);
    return (p->large_count - 2 * (float)unlike) * p->sign_scale;
}

VECTORISED float fine_cosine(const probe *p, const uint8_t nibbles[NIBBLE_BYTES]) {
    int32_t dot = 0, squares = 0;
    for (size_t i = 0; i < NIBBLE_BYTES; i++) {
        int16_t low = (int16_t)(2 * (nibbles[i] & 15) - 15);
        int16_t high = (int16_t)(2 * (nibbles[i] >> 4) - 15);
        dot += low * p->numbers[i] + high * p->numbers[i + NIBBLE_BYTES];
        squares += low * low + high * high;
    }
    return (float)dot / (PROBE_SCALE * sqrtf((float)squares));
}
