/* Exact, renamed and edited copies. Nothing here depends on the model. */
#pragma once
#include "functions/catalogue.h"
#include "functions/edits.h"

/* From 0 to 1: how much of two functions is the same, less where that may be chance. */
float copy_score(aligner *al, const catalogue *c, const function_entry *a, const function_entry *b);

/* Pairs each form with its nearest in shape or in wording, with no scores yet. */
set_pair_list copies_propose(const catalogue *c, bool by_shape);

void copies_score(set_pair_list *pairs, const catalogue *c, const akin_options *options);
