#pragma once
#include "compare/methods/onespace/syllabus.h"

#include <akin/networks.h>

/* Leaves the best weights in the model, which has some to start from, and sets its cut. */
akin_status teach_network(network_model *m, const syllabus *s, const akin_training *training,
                          const akin_network_training *how, const akin_options *options,
                          akin_error *err);
