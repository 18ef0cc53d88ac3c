/* Starter code, and finding it in a submission. */
#pragma once
#include "represent/program/program.h"

/* NULL if the collection has none. */
starter_code *starter_code_new(const akin_collection *collection);
void starter_code_free(starter_code *base);

/* Sets `in_base` among the tokens of one file. */
void starter_code_mark(const starter_code *base, program_token *tokens, size_t count,
                       const char *text);
