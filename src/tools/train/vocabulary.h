/* The features that deserve a row. */
#pragma once
#include "tools/train/corpus.h"

typedef struct {
    feature key;
    float chance; /* That an example in a batch has it. */
    uint32_t groups, last_group;
} entry;

typedef LIST(entry) vocabulary;

/* The `most` likeliest of those that several taught groups have, by ascending key. */
vocabulary choose_vocabulary(const corpus *c, size_t most, const akin_options *options);
