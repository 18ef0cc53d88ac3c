/* Counts how many holders have each hash. All zeros is an empty count. */
#pragma once
#include "base/list.h"
#include "base/numbering.h"

typedef struct {
    uint32_t count, last_holder;
} holding;

typedef struct {
    numbering hashes;
    LIST(holding) held;
} holder_count;

/* A holder's calls must follow each other. No hash may be 0. */
void holders_add(holder_count *h, uint32_t holder, const uint32_t *hashes, size_t count);
uint32_t holders_with(const holder_count *h, uint32_t hash);
void holders_clear(holder_count *h);
