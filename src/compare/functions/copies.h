/* Exact, renamed and edited copies. Nothing here depends on the model. */
#pragma once
#include "compare/functions/referee.h"

/* From 0 to 1: how much of two functions is the same, less where that may be chance. */
float copy_score(const referee *r, const function_entry *a, const function_entry *b);

/* The nearest in shape, or in wording. */
proposal copies_proposal(const catalogue *c, bool by_shape);
