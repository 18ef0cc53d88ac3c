/* Finds, for each fragment that has copies, a few of the likest. */
#pragma once
#include "compare/fragments/found.h"

typedef struct {
    uint64_t fingerprint; /* Of its text and its family of languages. First, to be a key. */
    stretch where;
    uint32_t lines;
} fragment;

/* The parts of each task: fragments two by two, and with `explain` what rules left out. Its summary
 * has their counts. */
enum { PART_OF_PAIRS, PART_OF_QUIET };

/* NULL if the work has failed. No pair lies within two functions of one class of `found`. */
stage *pairs_find(const findings *found, const shelf *from, bool explain);
