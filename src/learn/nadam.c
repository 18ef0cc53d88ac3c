#include "learn/nadam.h"

#include <math.h>

static const float MEAN_DECAY = 0.9F, SQUARE_DECAY = 0.999F, EPSILON = 1e-7F;

bool nadam_step(float *weights, moments *memory, const float *slopes, size_t count, size_t step,
                float rate) {
    double squares = 0;
    for (size_t i = 0; i < count; i++) squares += (double)slopes[i] * slopes[i];
    if (!isfinite(squares)) return false;
    float shrink = (float)(1 / fmax(sqrt(squares), 1));
    float of_mean = MEAN_DECAY / (1 - powf(MEAN_DECAY, (float)step + 1));
    float of_slope = (1 - MEAN_DECAY) / (1 - powf(MEAN_DECAY, (float)step));
    float of_square = 1 / (1 - powf(SQUARE_DECAY, (float)step));
    for (size_t i = 0; i < count; i++) {
        moments *m = &memory[i];
        float slope = slopes[i] * shrink;
        m->mean = MEAN_DECAY * m->mean + (1 - MEAN_DECAY) * slope;
        m->square = SQUARE_DECAY * m->square + (1 - SQUARE_DECAY) * slope * slope;
        weights[i] -= rate * (of_mean * m->mean + of_slope * slope) /
                      (sqrtf(of_square * m->square) + EPSILON);
    }
    return true;
}
