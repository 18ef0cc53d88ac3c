/* One batch through the network: its loss, its gradient, and a step against that. */
#pragma once
#include "learn/contrast.h"
#include "tools/train/batch.h"
#include "tools/train/network.h"

/* Room for the work on a batch, for one network. */
typedef struct lesson lesson;

lesson *lesson_new(network *n, const akin_options *options);
void lesson_free(lesson *l);

/* The loss is the sum of two: that of the learned rows, and that of the sketch. The accuracy is of
 * the rows. */
contrast_result lesson_measure(lesson *l, const batch *b);

/* Measures, then moves each parameter by Adagrad at `rate` times its full rate. */
contrast_result lesson_learn(lesson *l, const batch *b, float rate);

/* For tests: measures, then writes the gradient of the summed loss into the values of `out`. */
contrast_result lesson_gradient(parameters *out, lesson *l, const batch *b);
