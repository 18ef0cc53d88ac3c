/* Which name of one side stands for which of the other, as learned from the pairs so far. */
#pragma once
#include "compare/port/terms.h"

/* A pair has these two names in one place: the first side's in the high half. */
typedef uint64_t name_link;

static inline name_link link_of(uint32_t x, uint32_t y) {
    return (name_link)MIN(x, y) << 32 | MAX(x, y);
}

/* What one pair says. */
typedef struct {
    LIST(name_link) links; /* Rising, and each once. */
    float weight;          /* How sure the pair is. */
} testimony;

enum { MOST_RENDERINGS = 4 };

/* From this firmness on, one name is taken for the other. */
#define LIKELY_RENDERING 0.3F

typedef struct {
    float total;                          /* The weight of the pairs that link it to anything. */
    weighted renderings[MOST_RENDERINGS]; /* Heaviest first; a weight of 0 ends them. */
} glossary_entry;

typedef struct {
    const trees *trees;
    glossary_entry *entries; /* By name. */
} glossary;

glossary glossary_from(const trees *t, const testimony *testimonies, size_t count);
void glossary_clear(glossary *g);

/* From 0 to 1: how firmly `x` stands for this one of its renderings. No pair may vouch for itself,
 * so `without`, unless it is NULL, is not heard. */
float firmness(const glossary *g, uint32_t x, weighted rendering, const testimony *without);
/* The same for any name `y` of the other side. */
float firmness_between(const glossary *g, uint32_t x, uint32_t y, const testimony *without);

/* A name's spelling or, on the first side, that of the name which it firmly stands for. */
uint32_t spelling_in_common(const glossary *g, uint32_t x, bool side);

/* Sorts the links, and drops repeats. */
void testimony_close(testimony *t);
