#pragma once
#include <akin/akin.h>

/* The part of a submission's name below the folder that it was found in, or all of it. */
const char *collection_relative(const akin_collection *collection, const char *name);
