/* UAM's structural view: what the signatures of a program's functions hold. */
#pragma once
#include "compare/methods/common/text.h"

typedef enum {
    RETURN_TYPES,
    PARAMETER_TYPES,
    SIGNATURE_TYPES, /* A key for each function: its return type with its parameters' types. */
    FUNCTION_NAMES,  /* These three are trigrams. */
    PARAMETER_NAMES,
    SIGNATURE_NAMES, /* Of a function's name and its parameters' names in a row. */
    SIGNATURE_PARTS
} signature_part;

/* Appends the keys of the functions that are not starter code, and returns how many those are. */
size_t read_signatures(key_list parts[SIGNATURE_PARTS], const program *p);
