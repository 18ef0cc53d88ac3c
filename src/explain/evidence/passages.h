#pragma once
#include "explain/evidence/evidence.h"

typedef struct {
    uint32_t first, last; /* Tokens of one file. */
} token_span;

typedef struct {
    token_span side[2];
    uint32_t weight; /* Items matched in it. */
} passage;

typedef LIST(passage) passage_list;

/* evidence.c */
akin_region region_of_span(const program *p, token_span span);
token_span span_of_region(const program *p, const akin_region *region);
/* Those of code, less starter code. */
uint32_t tokens_in_span(const program *p, token_span span);

/* The passages that two programs share, in no order. Those of one side never overlap. */
passage_list find_passages(const program *const sides[2], const common_code *common);
