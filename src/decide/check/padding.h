#pragma once
#include "decide/check/result.h"

/* Gives a notice to the few submissions that are largest, if they are far larger than is usual. */
void note_padding(akin_result *r);
