/* How many short functions of a tree hold each statement. One that many hold is an idiom. */
#pragma once
#include "functions/outline.h"

/* In tokens of a body. */
enum { LONGEST_IDIOM = 120 };

typedef struct idioms idioms;

idioms *idioms_count(const body *bodies, size_t count, const akin_options *options);
void idioms_free(idioms *known);
bool is_idiom(const idioms *known, statement s);
