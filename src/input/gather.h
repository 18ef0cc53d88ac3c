#pragma once
#include "input/draft.h"

/* Works out which submissions, starter code and files the inputs stand for. */
akin_status gather_inputs(draft *d, const akin_input *inputs, size_t count, akin_error *err);
