/* Guesses the prices that make a transport's cheapest routes fill each sink. */
#pragma once
#include "learn/transport.h"

/* A row as of costs, with those of the sinks under DEAREST. Bad guesses only cost time. */
void guess_prices(int32_t *out, const transport *t);
