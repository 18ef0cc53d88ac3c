#pragma once
#include "evidence/evidence.h"

typedef struct {
    uint32_t first, last; /* Tokens of one file. */
} token_span;

typedef struct {
    token_span side[2];
    uint32_t weight; /* Items matched in it. */
} passage;

typedef LIST(passage) passage_list;

/* The passages that two programs share, in no order. Those of one side never overlap. */
passage_list find_passages(const program *const sides[2], const common_code *common);
