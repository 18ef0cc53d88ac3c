/* A fully connected layer. Its weights have a row for each input and one for the bias. */
#pragma once
#include "learn/blas.h"

/* A row of `outputs` for each of `inputs`, through a ReLU if it `rectifies`. */
void dense_forward(matrix outputs, matrix inputs, matrix weights, bool rectifies);

/* Turns the loss's slopes along rectified outputs into those before the ReLU. */
void unrectify(matrix slopes, matrix outputs);

/* Adds to the slopes along the weights, and sets those along the inputs unless their `at` is NULL.
 */
void dense_backward(matrix weight_slopes, matrix input_slopes, matrix output_slopes, matrix inputs,
                    matrix weights);
