#pragma once
#include "represent/cohort/method.h"

/* A method's `open` and `close`, for one whose context is a `model`. */
akin_status open_model(void **context, const akin_options *options, akin_error *err);
void close_model(void *context);
