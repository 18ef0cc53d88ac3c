/* A few bytes that tell how much of their logic two programs share, whatever their names and
 * comments. The features are dealt into bins by their hash, and each bin keeps four bits of its
 * least (MinHash with one permutation). */
#pragma once
#include "compare/meaning/bag.h"

enum { SIGNATURE_WORDS = 8 };

typedef struct {
    uint64_t words[SIGNATURE_WORDS]; /* A bin that is empty is 0. */
} logic_signature;

logic_signature sign_logic(const bag *b);

/* The share of the bins in use that are equal: about that of their features that both have. */
float shared_logic(const logic_signature *a, const logic_signature *b);
