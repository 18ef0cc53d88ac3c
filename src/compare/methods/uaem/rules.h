/* UAEM's ranking and its decision. Similarities are in whole millionths, so ties are exact. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { RANKED = 10 };

/* A program's greatest similarities, falling: ten, and the one that gives the tenth its gap. */
typedef struct {
    float of[RANKED + 1];
    uint32_t count;
} neighbours;

/* All zeros has no neighbours yet. */
void neighbours_add(neighbours *n, uint32_t similarity, uint32_t times);

bool is_reused(const neighbours *a, const neighbours *b, uint32_t similarity, bool second_run);
