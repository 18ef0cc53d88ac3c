#include "learn/dense.h"

#include "base/vector.h"

#include <math.h>

VECTORISED void dense_forward(matrix outputs, matrix inputs, matrix weights, bool rectifies) {
    multiply(outputs, 1, inputs, matrix_rows(weights, 0, inputs.columns), false);
    const float *bias = matrix_row(weights, inputs.columns), least = rectifies ? 0 : -INFINITY;
    for (int i = 0; i < outputs.rows; i++) {
        float *row = matrix_row(outputs, i);
        for (int k = 0; k < outputs.columns; k++) row[k] = MAX(least, row[k] + bias[k]);
    }
}

VECTORISED void unrectify(matrix slopes, matrix outputs) {
    for (int i = 0; i < slopes.rows; i++) {
        float *row = matrix_row(slopes, i), *output = matrix_row(outputs, i);
        for (int k = 0; k < slopes.columns; k++) row[k] *= output[k] > 0 ? 1.F : 0.F;
    }
}

void dense_backward(matrix weight_slopes, matrix input_slopes, matrix output_slopes, matrix inputs,
                    matrix weights) {
    add_crossed(matrix_rows(weight_slopes, 0, inputs.columns), inputs, output_slopes);
    float *of_bias = matrix_row(weight_slopes, inputs.columns);
    for (int i = 0; i < inputs.rows; i++)
        for (int k = 0; k < weights.columns; k++) of_bias[k] += matrix_row(output_slopes, i)[k];
    if (input_slopes.at)
        multiply(input_slopes, 1, output_slopes, matrix_rows(weights, 0, inputs.columns), true);
}
