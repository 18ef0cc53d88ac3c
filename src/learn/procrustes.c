/* If fromᵀ to = U S Vᵀ, then R = U Vᵀ. */
#include "learn/procrustes.h"

matrix procrustes(matrix from, matrix to) {
    int width = from.columns;
    g_auto(matrix) crossed = matrix_new(width, width);
    g_auto(matrix) u = matrix_new(width, width);
    g_auto(matrix) v = matrix_new(width, width);
    g_autofree float *values = g_new(float, width);
    add_crossed(crossed, from, to);
    add_crossed(u, from, to);
    make_singular_vectors(u, values);
    add_crossed(v, u, crossed);
    for (int i = 0; i < width; i++)
        for (int k = 0; k < width; k++)
            matrix_row(v, i)[k] *= values[i] > 1e-5F * values[0] ? 1 / values[i] : 0;
    matrix turn = matrix_new(width, width);
    multiply(turn, 1, u, v, false);
    return turn;
}
