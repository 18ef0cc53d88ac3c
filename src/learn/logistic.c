/* By Newton's method, with each step cut short until it helps. */
#include "learn/logistic.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 30, HALVINGS = 20 };

typedef struct {
    double loss;
    double slope[MOST_WEIGHTS];
    double curve[MOST_WEIGHTS][MOST_WEIGHTS];
} landscape;

static landscape look_at(const double *weights, const float *start, cases c, double pull) {
    landscape l = {0};
    for (size_t k = 0; k < c.width; k++) {
        l.loss += pull * (weights[k] - start[k]) * (weights[k] - start[k]) / 2;
        l.slope[k] = pull * (weights[k] - start[k]);
        l.curve[k][k] = pull;
    }
    for (size_t i = 0; i < c.count; i++) {
        const float *x = c.inputs + i * c.width;
        double z = 0;
        for (size_t k = 0; k < c.width; k++) z += weights[k] * x[k];
        double p = 1 / (1 + exp(-z));
        l.loss += c.counts[i] * (fmax(z, 0) + log1p(exp(-fabs(z))) - z * c.truths[i]);
        for (size_t k = 0; k < c.width; k++) {
            l.slope[k] += c.counts[i] * (p - c.truths[i]) * x[k];
            for (size_t j = 0; j < c.width; j++)
                l.curve[k][j] += c.counts[i] * p * (1 - p) * x[k] * x[j];
        }
    }
    return l;
}

/* Leaves Newton's step in `slope`. The curve is positive definite, so it needs no pivots. */
static void solve(landscape *l, size_t width) {
    for (size_t k = 0; k < width; k++) {
        for (size_t row = 0; row < width; row++) {
            double times = row == k ? 0 : l->curve[row][k] / l->curve[k][k];
            for (size_t j = 0; j < width; j++) l->curve[row][j] -= times * l->curve[k][j];
            l->slope[row] -= times * l->slope[k];
        }
    }
    for (size_t k = 0; k < width; k++) l->slope[k] /= l->curve[k][k];
}

void fit_logistic(float *weights, cases c, double pull) {
    double at[MOST_WEIGHTS] = {0}, next[MOST_WEIGHTS] = {0};
    for (size_t k = 0; k < c.width; k++) at[k] = weights[k];
    landscape here = look_at(at, weights, c, pull);
    for (int round = 0; round < ROUNDS; round++) {
        solve(&here, c.width);
        landscape there = here;
        for (int cut = 0; cut < HALVINGS && !(there.loss < here.loss); cut++) {
            for (size_t k = 0; k < c.width; k++) next[k] = at[k] - ldexp(here.slope[k], -cut);
            there = look_at(next, weights, c, pull);
        }
        if (!(there.loss < here.loss * (1 - 1e-7))) break;
        memcpy(at, next, sizeof at);
        here = there;
    }
    for (size_t k = 0; k < c.width; k++) weights[k] = (float)at[k];
}
