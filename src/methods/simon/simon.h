/* SIMON (Zilberstein and Yahav, 2016); docs/methods/simon.md describes it. */
#pragma once
#include "check/method.h"

extern const method simon_method;
